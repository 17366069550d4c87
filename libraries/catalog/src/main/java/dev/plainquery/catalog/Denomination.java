package dev.plainquery.catalog;

import dev.plainquery.catalog.words.Abbreviations;
import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.catalog.words.Words;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The column that says in which currency an amount is, judged from names.
 *
 * @param parent the key that leads to it, where it is another table's: a line is in the currency of its invoice
 */
public record Denomination(
        TableName table, Column currency, @Nullable Relationship parent) {
    private static final Map<String, String> WORDS = DataFiles.pairs(Denomination.class, "money-words.txt");
    private static final Set<String> AMOUNT = listed("amount");
    private static final Set<String> CONVERTED = listed("converted");
    private static final Set<String> CODE = listed("code");

    /** Empty for what is not money, and for money that the catalog shows to be all in one currency. */
    public static Optional<Denomination> of(Column amount, Table table, Catalog catalog) {
        if (!isMoney(amount)) {
            return Optional.empty();
        }
        return currencyOf(table)
                .map(currency -> new Denomination(table.name(), currency, null))
                .or(() -> ofParent(table, catalog))
                .filter(found -> !found.hasOneValue());
    }

    public static boolean namesCurrency(String name) {
        return words(name).reversed().stream()
                .dropWhile(CODE::contains)
                .limit(1)
                .anyMatch("currency"::equals);
    }

    /** Whether an expression that reads this column has seen to its currencies, by a rate or case by case. */
    public static boolean converts(Column column) {
        List<String> words = words(column.name());
        return namesCurrency(column.name()) || words.equals(List.of("rate")) || !Collections.disjoint(words, CONVERTED);
    }

    /** The commonest currencies; none where the caller's view has no profile. */
    public List<String> knownValues() {
        ColumnProfile profile = currency.profile();
        return profile == null ? List.of() : profile.commonValues();
    }

    /** A sample alone cannot tell, since a second currency may be rare. */
    private boolean hasOneValue() {
        ColumnProfile profile = currency.profile();
        return profile != null
                && profile.coverage() == ColumnProfile.Coverage.ALL
                && profile.commonValues().size() == 1;
    }

    /** A parent with no amounts of its own, such as a customer, has at most a preferred currency. */
    private static Optional<Denomination> ofParent(Table table, Catalog catalog) {
        List<Denomination> found = table.foreignKeys().stream()
                .flatMap(key -> catalog
                        .table(key.to())
                        .filter(parent -> parent.columns().stream().anyMatch(Denomination::isMoney))
                        .flatMap(Denomination::currencyOf)
                        .map(currency -> new Denomination(key.to(), currency, key))
                        .stream())
                .toList();
        return found.size() == 1 ? Optional.of(found.getFirst()) : Optional.empty();
    }

    /** Of several, such as a transfer's two, none is taken unless it is called just that. */
    private static Optional<Column> currencyOf(Table table) {
        List<Column> found = table.columns().stream()
                .filter(column -> namesCurrency(column.name()))
                .toList();
        return found.stream()
                .filter(column ->
                        found.size() == 1 || words(column.name()).getFirst().equals("currency"))
                .findFirst();
    }

    private static boolean isMoney(Column column) {
        List<String> words = column.type().isNumber() ? words(column.name()) : List.of();
        return !words.isEmpty() && AMOUNT.contains(words.getLast()) && Collections.disjoint(words, CONVERTED);
    }

    private static List<String> words(String name) {
        return Abbreviations.spelledOut(Words.stems(name));
    }

    private static Set<String> listed(String kind) {
        return Set.of(Objects.requireNonNull(WORDS.get(kind)).split(" "));
    }
}
