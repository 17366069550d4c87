package dev.plainquery.executor.profiling;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.ColumnProfile;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.words.Abbreviations;
import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.catalog.words.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds, from names and types alone, the keys that a column with no declared one might refer to. */
final class KeyCandidates {
    private static final Set<String> GENERIC_KEYS = DataFiles.words(KeyCandidates.class, "generic-keys.txt");
    private static final Set<ValueType> KEY_TYPES =
            EnumSet.of(ValueType.INTEGER, ValueType.DECIMAL, ValueType.TEXT, ValueType.UUID);
    private static final int MOST_CANDIDATES = 4;
    /** Prefixes such as the c of c_custkey, or the dim of dim_customer, say nothing of what is named. */
    private static final int LONGEST_PREFIX = 3;

    private final Map<Spelling, List<Target>> bySpelling = new HashMap<>();

    /** How surely a key's name says that it belongs to its table. */
    private enum Claim {
        NONE,
        DECLARED,
        ABBREVIATED,
        NAMED
    }

    /** @param schema null for the spellings that hold across schemas */
    private record Spelling(@Nullable String schema, String letters) {}

    /** @param rank higher for a likelier owner of the name */
    record Target(Table table, Column key, int rank) {}

    KeyCandidates(Catalog catalog) {
        for (Table table : catalog.tables()) {
            if (table.kind() == Table.Kind.TABLE) {
                table.columns().stream().filter(column -> isKey(table, column)).forEach(key -> index(table, key));
            }
        }
        bySpelling.replaceAll((spelling, targets) -> targets.stream()
                .sorted(Comparator.comparingInt(Target::rank).reversed())
                .limit(MOST_CANDIDATES)
                .toList());
    }

    /** The likeliest first. */
    List<Target> of(Table table, Column column) {
        List<String> words = Words.stems(column.name());
        if (!mayRefer(table, column) || words.isEmpty()) {
            return List.of();
        }
        List<Target> asWritten = calledBy(words, table, column);
        return asWritten.isEmpty() ? calledBy(Abbreviations.spelledOut(words), table, column) : asWritten;
    }

    private List<Target> calledBy(List<String> name, Table table, Column column) {
        List<String> words = name;
        if (words.size() == 2 && words.getFirst().equals("parent")) {
            words = Stream.concat(Words.stems(table.name().name()).stream(), Stream.of(words.getLast()))
                    .toList();
        }
        // A table's own key refers to another table only if it is plainly named after that one.
        Claim own = isKey(table, column) ? claim(table, column) : Claim.NONE;
        // billing_customer_id is tried whole, then as customer_id.
        for (int start = 0; start < Math.max(1, words.size() - 1); start++) {
            String letters = String.join("", words.subList(start, words.size()));
            for (Spelling spelling :
                    List.of(new Spelling(table.name().schema(), letters), new Spelling(null, letters))) {
                List<Target> targets = bySpelling.getOrDefault(spelling, List.of()).stream()
                        .filter(target -> target.key().type() == column.type()
                                || (target.key().type().isNumber()
                                        && column.type().isNumber()))
                        .filter(target -> !target.table().name().equals(table.name())
                                || !target.key().name().equals(column.name()))
                        .filter(target -> own == Claim.NONE
                                || (own != Claim.NAMED && claim(target.table(), target.key()) == Claim.NAMED))
                        .toList();
                if (!targets.isEmpty()) {
                    return targets;
                }
            }
        }
        return List.of();
    }

    private static boolean mayRefer(Table table, Column column) {
        ColumnProfile profile = column.profile();
        return profile != null
                && profile.distinctShare() > 0
                && KEY_TYPES.contains(column.type())
                // Small whole numbers are found in any table's ids, so a number must be called an identifier.
                && (column.type().isNumber()
                        ? column.semanticType() == SemanticType.IDENTIFIER
                        : column.semanticType() != SemanticType.SENSITIVE)
                && table.foreignKeys().stream()
                        .noneMatch(key -> key.declared() && key.fromColumns().contains(column.name()));
    }

    private static boolean isKey(Table table, Column column) {
        ColumnProfile profile = column.profile();
        return profile != null
                && profile.distinctShare() == 1
                && KEY_TYPES.contains(column.type())
                && (table.isUniqueOn(List.of(column.name())) || column.semanticType() == SemanticType.IDENTIFIER);
    }

    private void index(Table table, Column key) {
        Claim claim = claim(table, key);
        if (claim == Claim.NONE) {
            return;
        }
        List<String> keyWords = Words.stems(key.name());
        List<String> tableWords = Words.stems(table.name().name());
        Set<String> spellings = new HashSet<>();
        if (isGeneric(keyWords)) {
            for (String name : withAndWithoutPrefix(tableWords)) {
                spellings.addAll(List.of(name, name + keyWords.getFirst()));
            }
        } else {
            spellings.addAll(withAndWithoutPrefix(keyWords));
            spellings.removeAll(GENERIC_KEYS);
        }
        // Of author and author_award, the shorter name owns aid.
        int rank = claim.compareTo(Claim.NONE) * 100
                + (table.primaryKey().equals(List.of(key.name())) ? 50 : 0)
                - tableWords.size();
        for (String letters : spellings) {
            add(new Spelling(table.name().schema(), letters), new Target(table, key, rank));
            if (claim == Claim.NAMED) {
                add(new Spelling(null, letters), new Target(table, key, rank));
            }
        }
    }

    private void add(Spelling spelling, Target target) {
        bySpelling.computeIfAbsent(spelling, unused -> new ArrayList<>()).add(target);
    }

    private static Claim claim(Table table, Column key) {
        List<String> keyWords = Words.stems(key.name());
        if (isGeneric(keyWords)) {
            return Claim.NAMED;
        }
        String letters = String.join("", keyWords);
        String subject = GENERIC_KEYS.stream()
                .filter(letters::endsWith)
                .max(Comparator.comparingInt(String::length))
                .map(ending -> letters.substring(0, letters.length() - ending.length()))
                .orElse(letters);
        List<String> names = withAndWithoutPrefix(Words.stems(table.name().name()));
        if (names.contains(subject)) {
            return Claim.NAMED;
        }
        if (!subject.isEmpty() && names.stream().anyMatch(name -> name.startsWith(subject))) {
            return Claim.ABBREVIATED;
        }
        return table.primaryKey().equals(List.of(key.name())) ? Claim.DECLARED : Claim.NONE;
    }

    private static boolean isGeneric(List<String> words) {
        return words.size() == 1 && GENERIC_KEYS.contains(words.getFirst());
    }

    private static List<String> withAndWithoutPrefix(List<String> words) {
        String whole = String.join("", words);
        return words.size() > 1
                        && words.getFirst().length() <= LONGEST_PREFIX
                        && !Character.isDigit(words.get(1).charAt(0))
                ? List.of(whole, String.join("", words.subList(1, words.size())))
                : List.of(whole);
    }
}
