package dev.plainquery.executor.checks;

import dev.plainquery.catalog.ConnectionSettings.Sharing;
import dev.plainquery.catalog.access.View;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.Failure;
import dev.plainquery.events.errors.SqlError;
import dev.plainquery.events.errors.SqlErrorKind;
import dev.plainquery.events.query.Warning;
import dev.plainquery.executor.catalog.Sensitivity;
import dev.plainquery.sql.checks.Finding;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Words findings for a reader, and for the model, which is told of the data only what the connection shares. */
final class Evidence {
    private Evidence() {}

    static Warning warning(Finding finding) {
        return new Warning(finding.code(), joined(finding.fault(), finding.figures(), nearValues(finding)));
    }

    static SqlError objection(List<Finding> findings, View view, Sharing sharing) {
        return new SqlError(
                SqlErrorKind.SUSPECT,
                new Failure(
                        ErrorCode.INVALID_SQL,
                        findings.stream().map(Finding::fault).collect(Collectors.joining(" ")),
                        findings.getFirst().remedy()),
                findings.stream()
                        .flatMap(finding -> Stream.ofNullable(finding.missing()))
                        .map(Finding.Missing::value)
                        .toList(),
                findings.stream()
                        .map(finding -> joined(
                                finding.fault(),
                                sharing == Sharing.ROWS ? finding.figures() : "",
                                sharesValues(finding.missing(), view, sharing) ? nearValues(finding) : "",
                                finding.remedy()))
                        .collect(Collectors.joining("\n")));
    }

    private static boolean sharesValues(Finding.@Nullable Missing missing, View view, Sharing sharing) {
        return missing != null
                && (sharing == Sharing.ROWS || (sharing == Sharing.SAMPLES && !view.filtersRows(missing.table())));
    }

    private static String nearValues(Finding finding) {
        String values = Stream.ofNullable(finding.missing())
                .flatMap(missing -> missing.near().stream())
                .filter(value -> !Sensitivity.byLook(value))
                .map(value -> "\"" + value + "\"")
                .collect(Collectors.joining(", "));
        return values.isEmpty() ? "" : "The nearest stored values: " + values + ".";
    }

    private static String joined(String... sentences) {
        return Arrays.stream(sentences).filter(sentence -> !sentence.isEmpty()).collect(Collectors.joining(" "));
    }
}
