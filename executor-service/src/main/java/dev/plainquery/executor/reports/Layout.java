package dev.plainquery.executor.reports;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.catalog.Denomination;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.words.Abbreviations;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.executor.reports.ResultShape.Grain;
import dev.plainquery.executor.reports.ResultShape.Output;
import dev.plainquery.executor.reports.ResultShape.Role;
import dev.plainquery.sql.dialect.engine.ResultColumn;
import dev.plainquery.sql.dialect.engine.Rows;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Which columns of a result a report measures, and which it groups by.
 *
 * @param measure the figure that the question is about
 * @param labels the columns that name a row, in the order asked
 * @param levels the columns that the report nests by, outermost first
 * @param listsThings whether the rows are things with many columns, no figure of which was asked about
 */
record Layout(
        List<Field> fields,
        @Nullable Field measure,
        List<Field> labels,
        List<Field> levels,
        Grain grain,
        boolean listsThings) {
    private static final int FEWEST_COLUMNS_OF_THINGS = 4;
    private static final int MOST_LEVELS = 4;
    private static final int MOST_LEVELS_OF_RECORDS = 2;

    static Layout of(String question, Rows rows, ResultShape shape) {
        List<Field> fields = IntStream.range(0, rows.columns().size())
                .mapToObj(index -> field(index, rows, shape))
                .toList();
        List<String> asked = Words.stems(question);
        List<Field> labels = labels(fields, rows, asked);
        List<Field> levels =
                switch (shape.grain()) {
                    case GROUPS -> labels.stream().limit(MOST_LEVELS).toList();
                    case RECORDS -> repeating(labels, rows.values());
                    case SUBTOTALS -> List.of();
                };
        boolean things = shape.grain() == Grain.RECORDS
                && fields.size() >= FEWEST_COLUMNS_OF_THINGS
                && fields.getFirst().role() == Role.IDENTIFIER
                && distinct(rows, 0) == rows.values().size();
        Field measure = measure(fields, shape.grain(), things, asked);
        // The "list" that opens a question is no part of a "list price".
        boolean wanted = measure != null
                && (measure.sorts()
                        || measure.timesNamedIn(
                                        asked.stream().dropWhile("list"::equals).toList())
                                > 0);
        return new Layout(fields, measure, labels, levels, shape.grain(), things && !wanted);
    }

    List<Field> figures() {
        return fields.stream().filter(field -> field.role().measures()).toList();
    }

    private static Field field(int index, Rows rows, ResultShape shape) {
        ResultColumn column = rows.columns().get(index);
        Output output = shape.outputs().size() == rows.columns().size()
                ? shape.outputs().get(index)
                : new Output(Role.FIGURE, null, false, false);
        List<String> words = Abbreviations.spelledOut(Words.split(column.name()));
        boolean mixed = output.anyCurrency() && differInCurrency(rows);
        boolean identifier = output.role() == Role.FIGURE
                && shape.grain() == Grain.RECORDS
                && !words.isEmpty()
                && words.getLast().equals("id");
        Role declared = identifier ? Role.IDENTIFIER : mixed && output.role().addsUp() ? Role.FIGURE : output.role();
        return new Field(
                index, column.name(), words, role(index, rows, declared), output.table(), output.sorts(), mixed);
    }

    /** With no currency among the columns, any two rows may. */
    private static boolean differInCurrency(Rows rows) {
        return IntStream.range(0, rows.columns().size())
                        .filter(index -> Denomination.namesCurrency(
                                rows.columns().get(index).name()))
                        .mapToLong(index -> distinct(rows, index))
                        .findFirst()
                        .orElse(rows.values().size())
                > 1;
    }

    private static long distinct(Rows rows, int column) {
        return rows.values().stream().map(row -> row.get(column)).distinct().count();
    }

    private static Role role(int index, Rows rows, Role declared) {
        ValueType type = rows.columns().get(index).type();
        if (type.hasDate()) {
            return Role.PERIOD;
        }
        if (!type.isNumber()) {
            return type == ValueType.UUID ? Role.IDENTIFIER : declared.measures() ? Role.LABEL : declared;
        }
        // NaN and the infinities arrive as text, and a sum that holds one is no number.
        return declared.addsUp()
                        && rows.values().stream().anyMatch(row -> row.get(index).isTextual())
                ? Role.FIGURE
                : declared;
    }

    /** Among details, a figure that adds up is at the rows' own grain, so it outranks one that a parent repeats. */
    private static @Nullable Field measure(List<Field> fields, Grain grain, boolean things, List<String> asked) {
        Comparator<Field> fitness = Comparator.comparing((Field field) ->
                        grain == Grain.RECORDS && !things && field.role().addsUp())
                .thenComparing(field -> field.timesNamedIn(asked))
                .thenComparing(Field::sorts)
                .thenComparing(field -> things && field.role().addsUp())
                .thenComparing(field -> field.role() != Role.COUNT)
                .thenComparing(field -> -field.index());
        return fields.stream()
                .filter(field -> field.role().measures())
                .max(fitness)
                .orElse(null);
    }

    /** Identifiers name a row only where nothing else does, or where they are text that people quote. */
    private static List<Field> labels(List<Field> fields, Rows rows, List<String> asked) {
        List<Field> candidates = fields.stream()
                .filter(field -> !field.role().measures()
                        && isScalar(rows.columns().get(field.index()).type()))
                .toList();
        List<Field> readable = candidates.stream()
                .filter(field -> field.role() != Role.IDENTIFIER
                        || rows.columns().get(field.index()).type().isTextual())
                .toList();
        boolean named = readable.stream().anyMatch(field -> field.role() != Role.PERIOD);
        return inOrderAsked(named ? readable : candidates, asked);
    }

    private static boolean isScalar(ValueType type) {
        return type != ValueType.JSON && type != ValueType.ARRAY && type != ValueType.BINARY;
    }

    private static List<Field> inOrderAsked(List<Field> labels, List<String> asked) {
        if (labels.size() < 2) {
            return labels;
        }
        Map<Field, Integer> places = labels.stream()
                .collect(Collectors.toMap(
                        label -> label, label -> Collections.indexOfSubList(asked, Words.stems(label.noun()))));
        return places.containsValue(-1)
                ? labels
                : labels.stream().sorted(Comparator.comparing(places::get)).toList();
    }

    /** Records are nested by the labels that gather them into clearly fewer groups than there are rows. */
    private static List<Field> repeating(List<Field> labels, List<List<JsonNode>> rows) {
        List<Field> levels = new ArrayList<>();
        long groups = 1;
        for (Field label : labels) {
            if (levels.size() == MOST_LEVELS_OF_RECORDS) {
                break;
            }
            long split = rows.stream()
                    .map(row -> List.of(
                            levels.isEmpty() ? label.in(row) : levels.getFirst().in(row), label.in(row)))
                    .distinct()
                    .count();
            if (split > groups && split * 3 <= rows.size() * 2L) {
                levels.add(label);
                groups = split;
            }
        }
        return List.copyOf(levels);
    }
}
