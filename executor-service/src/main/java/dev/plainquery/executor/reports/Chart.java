package dev.plainquery.executor.reports;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.executor.reports.ResultShape.Grain;
import dev.plainquery.executor.reports.ResultShape.Role;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The picture that fits a result, by the names of its columns.
 *
 * @param x the column along the axis
 * @param y the columns to draw
 * @param series the column whose values each get their own line or bars
 */
record Chart(
        Type type,
        @Nullable String x,
        List<String> y,
        @Nullable String series) {
    private static final Chart TABLE = new Chart(Type.TABLE, null, List.of(), null);
    private static final int MOST_BARS = 50;
    private static final int MOST_SERIES = 8;

    enum Type {
        FIGURE,
        LINE,
        BAR,
        TABLE
    }

    static Chart suggestedFor(Findings findings) {
        Layout layout = findings.layout();
        Field measure = layout.measure();
        if (measure == null || findings.tally().largest() == null) {
            return TABLE;
        }
        if (findings.rows().size() == 1) {
            boolean oneRecord =
                    layout.grain() == Grain.RECORDS && layout.fields().size() > 2;
            return oneRecord
                    ? TABLE
                    : new Chart(
                            Type.FIGURE,
                            null,
                            layout.figures().stream().map(Field::name).toList(),
                            null);
        }
        if (layout.labels().isEmpty() || layout.labels().size() > 2 || layout.listsThings()) {
            return TABLE;
        }
        Field axis = layout.labels().stream()
                .filter(label -> label.role() == Role.PERIOD)
                .findFirst()
                .orElse(layout.labels().getFirst());
        Field series = layout.labels().stream()
                .filter(label -> !label.equals(axis) && !findings.naming().equals(List.of(axis)))
                .findFirst()
                .orElse(null);
        if (!isDrawable(findings.rows(), axis, series)) {
            return TABLE;
        }
        // A year beside a month is one axis in two columns, which a line for each would misdraw.
        boolean line = axis.role() == Role.PERIOD && (series == null || series.role() != Role.PERIOD);
        // Bars ask to be compared, where a line for each currency is read by itself.
        if (measure.mixesCurrencies() && !(line && series != null && series.isCurrency())) {
            return TABLE;
        }
        return new Chart(
                line ? Type.LINE : Type.BAR,
                axis.name(),
                List.of(measure.name()),
                series == null ? null : series.name());
    }

    /** Two rows for one point would have to be added up or dropped by whoever draws them. */
    private static boolean isDrawable(List<List<JsonNode>> rows, Field axis, @Nullable Field series) {
        Field second = series == null ? axis : series;
        return distinct(rows, row -> List.of(axis.in(row), second.in(row))) == rows.size()
                && (axis.role() == Role.PERIOD || distinct(rows, axis::in) <= MOST_BARS)
                && (series == null || distinct(rows, series::in) <= MOST_SERIES);
    }

    private static long distinct(List<List<JsonNode>> rows, Function<List<JsonNode>, Object> key) {
        return rows.stream().map(key).distinct().count();
    }
}
