package dev.plainquery.executor.reports;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.executor.reports.Summary.Group;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The nested report as indented plain text. */
final class FormattedReport {
    private final StringBuilder text = new StringBuilder();
    private final @Nullable Field measure;

    private FormattedReport(@Nullable Field measure) {
        this.measure = measure;
    }

    static String of(String title, Nesting.Level top, Findings findings) {
        if (findings.isEmpty()) {
            return title + "\n\nNothing matched.";
        }
        FormattedReport report = new FormattedReport(findings.layout().measure());
        report.text.append(title).append("\n\n");
        report.append(top.groups(), top.leftOut(), "");
        if (!top.groups().isEmpty()) {
            report.text.append('\n');
        }
        return report.text.append(closing(findings)).toString();
    }

    private void append(List<Group> groups, int leftOut, String indent) {
        for (Group group : groups) {
            text.append(indent).append(group.groupName()).append(figures(group)).append('\n');
            append(group.subGroups(), group.groupsLeftOut(), indent + "  ");
        }
        if (leftOut > 0) {
            text.append(indent)
                    .append("… ")
                    .append(Wording.counted(leftOut, "more group"))
                    .append('\n');
        }
    }

    private String figures(Group group) {
        String smallest = figureIn(group.minRecord());
        if (group.recordCount() == 1) {
            return smallest == null ? "" : ": " + smallest;
        }
        String total = group.groupTotal() == null ? "" : ": " + Wording.exact(group.groupTotal());
        String range = smallest == null ? "" : ", from " + smallest + " to " + figureIn(group.maxRecord());
        return total + " (" + Wording.counted(group.recordCount(), "record") + range + ")";
    }

    private @Nullable String figureIn(@Nullable Map<String, JsonNode> record) {
        JsonNode cell = record == null || measure == null ? null : record.get(measure.name());
        return cell == null ? null : Wording.number(cell.decimalValue());
    }

    private static String closing(Findings findings) {
        String records = Wording.counted(findings.rows().size(), "record");
        if (!findings.isWhole()) {
            return records + " shown. Others may be left out, so there is no grand total.";
        }
        BigDecimal total = findings.tally().total();
        return total == null ? records : "Grand total: " + Wording.exact(total) + " (" + records + ")";
    }
}
