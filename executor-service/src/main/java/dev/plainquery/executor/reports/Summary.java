package dev.plainquery.executor.reports;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The report that an answer carries. Its fields are part of the API.
 *
 * @param measure the column that totals and extremes are of
 * @param grandTotal null when the measure cannot be added up, or rows are missing
 * @param totals the grand total of every column that can be added up
 * @param complete false when a limit may have left rows out
 * @param groupsLeftOut how many top-level groups were too many to list
 */
record Summary(
        String reportTitle,
        @Nullable String measure,
        List<String> groupedBy,
        List<Group> hierarchicalData,
        int groupsLeftOut,
        @Nullable BigDecimal grandTotal,
        Map<String, BigDecimal> totals,
        int totalRecords,
        boolean complete,
        String formattedReport,
        Chart suggestedChart) {
    /** @param groupTotal null when the measure cannot be added up, or some of the group's rows may be missing */
    record Group(
            String groupName,
            @Nullable BigDecimal groupTotal,
            int recordCount,
            @Nullable Map<String, JsonNode> minRecord,
            @Nullable Map<String, JsonNode> maxRecord,
            List<Group> subGroups,
            int groupsLeftOut) {}

    static Summary of(Findings findings) {
        Layout layout = findings.layout();
        Field measure = layout.measure();
        Nesting.Level top = new Nesting(findings).top();
        String title = title(layout);
        return new Summary(
                title,
                measure == null ? null : measure.name(),
                layout.levels().stream().map(Field::name).toList(),
                top.groups(),
                top.leftOut(),
                findings.isWhole() ? findings.tally().total() : null,
                findings.totals(),
                findings.rows().size(),
                findings.isWhole(),
                FormattedReport.of(title, top, findings),
                Chart.suggestedFor(findings));
    }

    private static String title(Layout layout) {
        Field measure = layout.measure();
        List<String> levels = layout.levels().stream().map(Field::noun).toList();
        String subject = measure == null ? "records" : measure.phrase();
        return Wording.capitalised(levels.isEmpty() ? subject : subject + " by " + Wording.listed(levels));
    }
}
