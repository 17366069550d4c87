package dev.plainquery.executor.reports;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.executor.reports.ResultShape.Grain;
import dev.plainquery.sql.dialect.engine.Rows;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A result as a report sees it: its rows, its layout, its main figure, and whether rows are missing. */
record Findings(List<List<JsonNode>> rows, Layout layout, Tally tally, Extent extent) {
    private static final int MOST_NAMING = 3;

    enum Extent {
        WHOLE,
        /** The query's own limit was reached, as in a top five. */
        LIMITED,
        /** There were more rows than an answer may hold. */
        TRUNCATED
    }

    static Findings of(String question, Rows rows, ResultShape shape) {
        Layout layout = Layout.of(question, rows, shape);
        Extent extent = rows.truncated()
                ? Extent.TRUNCATED
                : rows.values().size() >= shape.cutAt() ? Extent.LIMITED : Extent.WHOLE;
        Tally tally = layout.grain() == Grain.SUBTOTALS ? Tally.NONE : Tally.of(layout.measure(), rows.values());
        return new Findings(rows.values(), layout, tally, extent);
    }

    boolean isWhole() {
        return extent == Extent.WHOLE;
    }

    /** A sum or an average over no rows is one row of nulls. */
    boolean isEmpty() {
        return rows.isEmpty()
                || (rows.size() == 1
                        && layout.grain() != Grain.RECORDS
                        && layout.labels().isEmpty()
                        && rows.getFirst().stream().allMatch(JsonNode::isNull));
    }

    /** The labels that name a row. A record goes by the fewest that tell the rows apart, and a person by every name. */
    List<Field> naming() {
        List<Field> labels = layout.labels().stream().limit(MOST_NAMING).toList();
        if (layout.grain() != Grain.RECORDS) {
            return labels;
        }
        return IntStream.range(1, labels.size())
                .filter(count -> !labels.get(count).words().contains("name"))
                .mapToObj(count -> labels.subList(0, count))
                .filter(first -> rows.stream()
                                .map(row -> first.stream()
                                        .map(label -> label.in(row))
                                        .toList())
                                .distinct()
                                .count()
                        == rows.size())
                .findFirst()
                .orElse(labels);
    }

    /** The total of each column that can be added up; none when rows are missing. */
    Map<String, BigDecimal> totals() {
        Map<String, BigDecimal> totals = new LinkedHashMap<>();
        for (Field field : layout.fields()) {
            BigDecimal total =
                    isWhole() && field.role().addsUp() ? Tally.of(field, rows).total() : null;
            if (total != null) {
                totals.put(field.name(), total);
            }
        }
        return totals;
    }
}
