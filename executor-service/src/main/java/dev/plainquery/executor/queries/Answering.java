package dev.plainquery.executor.queries;

import dev.plainquery.events.ExecutionSucceeded;
import dev.plainquery.events.SqlGenerated;
import dev.plainquery.events.query.Attempt;
import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Stage;
import dev.plainquery.events.query.Trail;
import dev.plainquery.events.query.Warning;
import dev.plainquery.executor.ExecutorSettings;
import dev.plainquery.executor.access.AccessWarnings;
import dev.plainquery.executor.checks.Review;
import dev.plainquery.executor.reports.Report;
import dev.plainquery.executor.reports.Reports;
import dev.plainquery.executor.reports.ResultShapes;
import dev.plainquery.sql.dialect.engine.Rows;
import dev.plainquery.store.redis.Progress;
import dev.plainquery.store.redis.Results;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns a query that has passed into its final event: stored rows, a report, warnings and an explanation. */
@Singleton
public final class Answering {
    private final Reports reports;
    private final Results results;
    private final Progress progress;
    private final ExecutorSettings settings;

    public Answering(Reports reports, Results results, Progress progress, ExecutorSettings settings) {
        this.reports = reports;
        this.results = results;
        this.progress = progress;
        this.settings = settings;
    }

    ExecutionSucceeded checked(SqlGenerated event, Trial trial, Candidate candidate, Review.Stands review) {
        return new ExecutionSucceeded(
                trial.query(),
                trail(event, candidate),
                event.draft(),
                candidate.guarded().sql(),
                explanation(event, trial, candidate, review),
                labels(trial, candidate),
                null,
                0,
                warnings(event, candidate, review.warnings()));
    }

    ExecutionSucceeded ran(SqlGenerated event, Trial trial, Outcome.Ran outcome, Review.Stands review) {
        Query query = trial.query();
        Candidate candidate = outcome.winner().candidate();
        RowsJson encoded = RowsJson.of(outcome.winner().rows(), settings.resultBytes());
        Rows rows = encoded.rows();
        int count = rows.values().size();
        progress.begin(
                query,
                Stage.EXECUTE,
                String.format(
                        Locale.ROOT,
                        "Found %s%,d %s",
                        rows.truncated() ? "more than " : "",
                        count,
                        count == 1 ? "row" : "rows"));

        Report report = reports.write(
                query,
                trial.database().snapshot().settings(),
                rows,
                ResultShapes.of(candidate.guarded().resolved()));
        String resultId = results.save(new Results.Result(
                new Results.Description(
                        encoded.columnNames(),
                        encoded.dataTypes(),
                        count,
                        rows.truncated(),
                        report.response() + missingValues(rows, review),
                        report.summary()),
                encoded.json()));

        int written = event.draft().candidates().size();
        String agreement = outcome.winner().votes() + " of " + written + " candidate queries gave this result.";
        List<Warning> found = outcome.divided()
                ? List.of(new Warning(
                        Warning.Code.CANDIDATES_DISAGREE,
                        agreement + " Another gave a different one, so check how the question was read."))
                : List.of();
        progress.begin(query, Stage.LEARN, "Noting what worked");
        return new ExecutionSucceeded(
                query,
                trail(event, candidate).plusUsage(report.usage()),
                event.draft(),
                candidate.guarded().sql(),
                explanation(event, trial, candidate, review) + (written > 1 ? " " + agreement : ""),
                labels(trial, candidate),
                resultId,
                count,
                warnings(
                        event,
                        candidate,
                        Stream.of(review.warnings(), found, trial.documentWarnings(candidate))
                                .flatMap(List::stream)
                                .toList()));
    }

    /** Candidates are one attempt between them. */
    private static Trail trail(SqlGenerated event, Candidate candidate) {
        return event.trail()
                .withAttempt(new Attempt(
                        candidate.guarded().shortSql(),
                        null,
                        candidate.guarded().fixes(),
                        event.draft().mending()));
    }

    private static List<String> labels(Trial trial, Candidate candidate) {
        return candidate.guarded().tables().stream()
                .map(trial.database().view().catalog()::label)
                .toList();
    }

    private static String explanation(SqlGenerated event, Trial trial, Candidate candidate, Review.Stands review) {
        List<String> tables = labels(trial, candidate);
        String opening = Objects.requireNonNullElse(
                event.draft().reading().explanation(),
                "Reads " + (tables.isEmpty() ? "no table" : String.join(", ", tables)) + ".");
        return Stream.concat(Stream.of(opening), review.account().stream()).collect(Collectors.joining(" "));
    }

    /** An answer that holds nothing says why, where a value that is not there is the reason. */
    private static String missingValues(Rows rows, Review.Stands review) {
        boolean holdsNothing = rows.values().stream()
                .flatMap(List::stream)
                .allMatch(cell -> cell.isNull() || (cell.isNumber() && cell.doubleValue() == 0));
        return review.warnings().stream()
                .filter(warning -> holdsNothing && warning.code() == Warning.Code.VALUE_NOT_FOUND)
                .map(warning -> " " + warning.message())
                .collect(Collectors.joining());
    }

    private static List<Warning> warnings(SqlGenerated event, Candidate candidate, List<Warning> found) {
        return Stream.of(event.draft().warnings(), found, AccessWarnings.of(candidate.guarded()))
                .flatMap(List::stream)
                .distinct()
                .toList();
    }
}
