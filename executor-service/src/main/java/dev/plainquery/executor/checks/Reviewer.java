package dev.plainquery.executor.checks;

import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.events.SqlGenerated;
import dev.plainquery.events.errors.SqlErrorKind;
import dev.plainquery.events.query.Attempt;
import dev.plainquery.events.query.Author;
import dev.plainquery.events.query.Reply;
import dev.plainquery.events.query.Warning;
import dev.plainquery.executor.access.GuardedDatabase;
import dev.plainquery.executor.database.Cancellation;
import dev.plainquery.sql.checks.Checks;
import dev.plainquery.sql.checks.FilterAccount;
import dev.plainquery.sql.checks.Finding;
import dev.plainquery.sql.checks.Inspection;
import dev.plainquery.sql.checks.Namesakes;
import dev.plainquery.sql.checks.Periods;
import dev.plainquery.sql.definitions.DefaultFilters;
import dev.plainquery.sql.definitions.Terms;
import dev.plainquery.sql.guard.GuardedQuery;
import dev.plainquery.sql.tree.Expression;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the checks on a query, and decides whether it stands, goes back to the model, or calls for a question. */
@Singleton
public final class Reviewer {
    private static final Duration PROBING_TIME = Duration.ofSeconds(2);
    /** A finding is not reported on the word of an older probe: the data may have been put right since. */
    private static final Duration RECENT = Duration.ofSeconds(3);

    private final ProbeCache probes = new ProbeCache();

    /** @param rows how many the query gave; null if only SQL was asked for */
    public Review review(
            SqlGenerated event,
            GuardedDatabase database,
            GuardedQuery query,
            @Nullable Integer rows,
            Cancellation cancellation) {
        ConnectionSettings settings = database.snapshot().settings();
        Definitions definitions = new Definitions(event, database);
        DefaultFilters.Applied filters = definitions.defaultFilters(query);
        List<Terms.Use> terms = definitions.termsIn(query);
        Set<Expression> defined = new HashSet<>(filters.conditions());
        terms.forEach(use -> defined.addAll(use.shapes()));
        Instant deadline = Collections.min(List.of(
                Instant.now().plus(PROBING_TIME), event.query().deadline().minus(PROBING_TIME)));
        Function<Duration, Inspection> inspecting = oldest -> new Inspection(
                query.resolved(),
                database.view(),
                database.dialect(),
                settings.timeZone(),
                defined,
                probes.of(database, oldest, deadline, cancellation));
        Inspection usual = inspecting.apply(ProbeCache.LONGEST_KEPT);
        Supplier<Inspection> recent = () -> inspecting.apply(RECENT);

        Author author = event.draft().writtenBy();
        if (author == Author.MODEL || author == Author.MEMORY) {
            List<Reply> unclear = confirmed(
                    usual,
                    recent,
                    inspection -> Namesakes.questionBack(
                                    inspection, event.query().question())
                            .stream()
                            .toList());
            if (!unclear.isEmpty()) {
                return new Review.Unclear(unclear.getFirst());
            }
        }
        List<Finding> findings = confirmed(usual, recent, inspection -> Checks.findings(inspection, rows));
        List<Finding> faults = findings.stream()
                .filter(finding -> finding.code() != Warning.Code.TIE_AT_LIMIT)
                .toList();
        if (!faults.isEmpty() && getsSecondLook(event)) {
            return new Review.Suspect(Evidence.objection(faults, database.view(), settings.shareWithModel()));
        }
        List<Warning> warnings =
                new ArrayList<>(findings.stream().map(Evidence::warning).toList());
        warnings.addAll(confirmed(
                usual, recent, inspection -> Periods.pastData(inspection, LocalDate.now(settings.timeZone()))));
        warnings.addAll(filters.disclosures());
        // The rule planner's own account already covers all but the default filters.
        Stream<String> account = author == Author.RULES
                        && event.draft().reading().explanation() != null
                ? filters.disclosures().stream().map(Warning::message)
                : Stream.concat(FilterAccount.of(usual).stream(), terms.stream().map(Reviewer::sentence));
        return new Review.Stands(warnings, account.toList());
    }

    private static <T> List<T> confirmed(
            Inspection usual, Supplier<Inspection> recent, Function<Inspection, List<T>> check) {
        return check.apply(usual).isEmpty() ? List.of() : check.apply(recent.get());
    }

    private static boolean getsSecondLook(SqlGenerated event) {
        return event.draft().writtenBy() == Author.MODEL
                && event.query().options().repair()
                && event.trail().attempts().stream()
                        .map(Attempt::error)
                        .noneMatch(error -> error != null && error.kind() == SqlErrorKind.SUSPECT);
    }

    private static String sentence(Terms.Use use) {
        return (use.used() ? "Uses" : "Does not use") + " the team's definition of \""
                + use.entry().term() + "\": " + use.entry().sql() + ".";
    }
}
