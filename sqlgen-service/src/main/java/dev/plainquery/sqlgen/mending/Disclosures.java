package dev.plainquery.sqlgen.mending;

import dev.plainquery.events.errors.SqlError;
import dev.plainquery.events.errors.SqlErrorKind;
import dev.plainquery.events.query.Strategy;
import dev.plainquery.events.query.Warning;
import dev.plainquery.sqlgen.writing.QueryTexts;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a reader must be told about the way a query was mended. */
final class Disclosures {
    private static final Warning DATA_LEFT_OUT = new Warning(
            Warning.Code.DATA_LEFT_OUT,
            "Some stored values could not be converted. The query passes over such values, so the result leaves them out.");

    private Disclosures() {}

    /** A model may pass values over whatever strategy it was given, so the query is looked at too. */
    static List<Warning> ofMending(History history, Strategy strategy, List<String> queries) {
        QueryTexts texts = history.texts();
        long screensBefore = texts.screens(history.last().sql());
        boolean leftOut = strategy == Strategy.SKIP_UNREADABLE
                || (history.error().kind() == SqlErrorKind.UNREADABLE_VALUE
                        && queries.stream()
                                .anyMatch(sql -> strategy == Strategy.RETHINK
                                        ? texts.screens(sql) > 0
                                        : texts.screens(sql) > screensBefore));
        return Stream.concat(history.failed().warnings().stream(), leftOut ? Stream.of(DATA_LEFT_OUT) : Stream.of())
                .distinct()
                .toList();
    }

    /** The values that a finding said were not there, and that the new query no longer asks for. */
    static List<Warning> ofSecondLook(History history, String sql) {
        Set<String> before = history.texts().textLiterals(history.last().sql());
        Set<String> after = history.texts().textLiterals(sql);
        SqlError finding = history.error();
        List<String> dropped = before.stream()
                .filter(value -> !after.contains(value) && !value.isBlank())
                .filter(value -> finding.names().contains(value)
                        || finding.failure().message().matches("(?s).*['\"]" + Pattern.quote(value) + "['\"].*"))
                .toList();
        List<String> added =
                after.stream().filter(value -> !before.contains(value)).toList();
        List<Warning> warnings = new ArrayList<>(history.failed().warnings());
        // A date that moved is a mended range, not another value.
        if (!dropped.isEmpty() && !dropped.stream().allMatch(value -> value.matches("\\d{4}-\\d\\d-\\d\\d.*"))) {
            warnings.add(new Warning(
                    Warning.Code.VALUE_SWAPPED,
                    "The query first asked for " + quoted(dropped)
                            + (added.isEmpty()
                                    ? ", and no longer does."
                                    : ", and asks for " + quoted(added) + " instead.")
                            + " Check that this is what you meant."));
        }
        return warnings;
    }

    private static String quoted(List<String> values) {
        return values.stream().map(value -> "\"" + value + "\"").collect(Collectors.joining(", "));
    }
}
