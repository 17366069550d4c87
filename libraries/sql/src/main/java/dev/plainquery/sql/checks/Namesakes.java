package dev.plainquery.sql.checks;

import static dev.plainquery.sql.checks.ProbeQueries.first;
import static dev.plainquery.sql.checks.ProbeQueries.select;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.events.query.Reply;
import dev.plainquery.sql.grain.Aggregates;
import dev.plainquery.sql.names.RowSource;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Call;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Expression.InList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Asks back when a query would add up several people or things that share the one name in the question. */
public final class Namesakes {
    /** A name that more rows share is a kind of thing, and not one of them. */
    private static final int MOST_NAMESAKES = 12;

    private static final Set<String> NAME_WORDS = DataFiles.words(Namesakes.class, "name-words.txt");
    private static final Set<String> TOGETHER_WORDS = DataFiles.words(Namesakes.class, "together-words.txt");

    private final Inspection inspection;
    private final String question;

    private Namesakes(Inspection inspection, String question) {
        this.inspection = inspection;
        this.question = question;
    }

    public static Optional<Reply> questionBack(Inspection inspection, String question) {
        return Checks.orNone(new Namesakes(inspection, question)::find).stream().findFirst();
    }

    private Stream<Reply> find() {
        return inspection.blocks().stream()
                .flatMap(block -> block.conditions().stream()
                        .filter(condition -> !(condition instanceof InList))
                        .flatMap(condition -> TextTest.in(condition, inspection))
                        .filter(test -> !test.negated()
                                && namesOne(test)
                                && isMerged(test.field().table()))
                        .flatMap(test -> ask(block, test).stream()));
    }

    private boolean namesOne(TextTest test) {
        Table table = test.field().table();
        Column column = test.field().column();
        List<String> noun = Words.stems(table.name().name());
        boolean isReferredTo = inspection.resolved().catalog().relationshipsOf(table.name()).stream()
                .anyMatch(key -> key.to().equals(table.name()));
        return isOwnName(table, column)
                && !table.primaryKey().isEmpty()
                && !table.isUniqueOn(List.of(column.name()))
                && (isReferredTo
                        || table.columns().stream()
                                        .filter(other -> isOwnName(table, other))
                                        .count()
                                > 1)
                && mention(test).find()
                && Words.split(question).stream()
                        .noneMatch(word -> TOGETHER_WORDS.contains(word)
                                || (!Words.singular(word).equals(word)
                                        && noun.lastIndexOf(Words.singular(word)) == Math.max(0, noun.size() - 1)));
    }

    /** {@code first_name} and {@code customer_name} name a customer; {@code store_name} does not name a receipt. */
    private static boolean isOwnName(Table table, Column column) {
        List<String> noun = Words.stems(table.name().name());
        List<String> words = Words.stems(column.name());
        return column.type() == ValueType.TEXT
                && words.stream().anyMatch(word -> word.endsWith("name") || word.equals("title"))
                && words.stream().allMatch(word -> NAME_WORDS.contains(word) || noun.contains(word));
    }

    private Matcher mention(TextTest test) {
        return Pattern.compile("(?iuU)(?<!\\w)" + Pattern.quote(test.value()) + "(?!\\w)")
                .matcher(question);
    }

    /** Whether a figure takes in several of the table's rows, other than to count the namesakes themselves. */
    private boolean isMerged(Table table) {
        boolean keptApart = inspection.blocks().stream()
                .flatMap(block -> block.groupKeys().stream())
                .flatMap(key -> inspection.field(key).stream())
                .anyMatch(field -> identifies(field, table));
        return !keptApart
                && inspection.blocks().stream()
                        .anyMatch(block -> block.find(Call.class).stream()
                                .filter(call -> Aggregates.isAggregate(
                                        call, inspection.resolved().grammar()))
                                .anyMatch(
                                        call -> !call.simpleName().equals("count") || !countsOnly(block, call, table)));
    }

    private static boolean identifies(Field field, Table table) {
        List<String> column = List.of(field.column().name());
        return field.table().name().equals(table.name())
                ? table.isUniqueOn(column)
                : field.table().foreignKeys().stream()
                        .anyMatch(key -> key.to().equals(table.name())
                                && key.fromColumns().equals(column));
    }

    private boolean countsOnly(Block block, Call count, Table table) {
        Collection<RowSource> counted = count.distinct() ? inspection.sourcesIn(count) : block.sources();
        return counted.stream()
                .allMatch(source -> source.table().map(Table::name).equals(Optional.of(table.name())));
    }

    private Optional<Reply> ask(Block block, TextTest test) {
        Table table = test.field().table();
        RowSource source = inspection.sourcesIn(test.column()).iterator().next();
        List<Column> shown = table.columns().stream()
                .filter(column -> column.semanticType() != SemanticType.SENSITIVE && isOwnName(table, column))
                .toList();
        List<ColumnReference> values = Stream.concat(shown.stream().map(Column::name), table.primaryKey().stream())
                .map(source::reference)
                .toList();
        List<Expression> own = block.conditions().stream()
                .filter(condition -> inspection.sourcesIn(condition).equals(Set.of(source)))
                .toList();
        return inspection
                .rows(first(MOST_NAMESAKES + 1, select(values, List.of(source.relation()), own)))
                .filter(rows -> rows.size() > 1 && rows.size() <= MOST_NAMESAKES)
                .map(rows -> rows.stream()
                        .map(row -> describe(test, row, shown.size()))
                        .sorted()
                        .toList())
                .map(names -> new Reply(
                        "\"" + test.value() + "\" matches " + names.size() + " rows of " + inspection.label(source)
                                + ": " + String.join("; ", names) + ". Which do you mean?",
                        Stream.concat(
                                        names.stream()
                                                .map(name ->
                                                        mention(test).replaceFirst(Matcher.quoteReplacement(name))),
                                        Stream.of(question + " (all " + names.size() + " together)"))
                                .toList(),
                        List.of()));
    }

    private static String describe(TextTest test, List<JsonNode> row, int names) {
        Table table = test.field().table();
        String name = row.subList(0, names).stream()
                .filter(cell -> !cell.isNull())
                .map(JsonNode::asText)
                .collect(Collectors.joining(" "));
        String key = IntStream.range(0, table.primaryKey().size())
                .mapToObj(position -> table.primaryKey().get(position) + " "
                        + row.get(names + position).asText())
                .collect(Collectors.joining(", "));
        return (name.isEmpty() ? test.value() : name) + " (" + key + ")";
    }
}
