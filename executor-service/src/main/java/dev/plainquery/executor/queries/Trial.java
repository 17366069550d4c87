package dev.plainquery.executor.queries;

import dev.plainquery.events.QueryPaused;
import dev.plainquery.events.SqlGenerated;
import dev.plainquery.events.query.ConnectionStamp;
import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Warning;
import dev.plainquery.executor.access.GuardedDatabase;
import dev.plainquery.executor.checks.Definitions;
import dev.plainquery.executor.database.Limits;
import dev.plainquery.executor.documents.Counting;
import dev.plainquery.sql.RejectedSqlException;
import dev.plainquery.sql.dialect.engine.Rows;
import dev.plainquery.sql.guard.GuardedQuery;
import dev.plainquery.sql.mending.StoredSpellings;
import dev.plainquery.sql.names.ResolvedQuery;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Tries one draft's candidates against one version of the catalog: guard, checkpoints, database, vote. */
final class Trial {
    private final SqlGenerated event;
    private final GuardedDatabase database;
    private final Supplier<Limits> limits;
    private final List<Candidate> candidates;
    private final Map<Candidate, List<Warning>> documentWarnings = new HashMap<>();
    private final List<Outcome.Failed> failures = new ArrayList<>();

    /** Guards the candidates. Nothing runs until {@link #outcome}. */
    Trial(SqlGenerated event, GuardedDatabase database, StoredSpellings spellings, Supplier<Limits> limits) {
        this.event = event;
        this.database = database;
        this.limits = limits;
        Definitions definitions = new Definitions(event, database);
        Map<String, Candidate> byText = new LinkedHashMap<>();
        for (String sql : event.draft().candidates()) {
            try {
                GuardedQuery guarded = definitions.withDefaultFilters(guarded(definitions.withTerms(sql), spellings));
                byText.merge(
                        guarded.sql(),
                        new Candidate(guarded, 1),
                        (first, again) -> new Candidate(first.guarded(), first.votes() + 1));
            } catch (RejectedSqlException rejected) {
                failures.add(new Outcome.Failed(sql, List.of(), rejected.error()));
            }
        }
        this.candidates = byText.values().stream()
                .sorted(Comparator.comparingInt(Candidate::votes).reversed())
                .toList();
    }

    private GuardedQuery guarded(String sql, StoredSpellings spellings) {
        boolean repair = event.query().options().repair();
        return switch (event.draft().writtenBy()) {
            case MODEL ->
                repair
                        ? database.guard().mendWithJoins(sql, spellings)
                        : database.guard().check(sql, false);
            // A person's valid query means what it says, so its literals stay.
            case USER ->
                repair ? asWrittenIfValid(sql, spellings) : database.guard().check(sql, false);
            // These were right when they were written. A name that no longer fits calls for a new query, not a like
            // name.
            case RULES, MEMORY -> database.guard().check(sql, false);
        };
    }

    private GuardedQuery asWrittenIfValid(String sql, StoredSpellings spellings) {
        try {
            GuardedQuery valid = database.guard().check(sql, false);
            // A JSON field that is read from the wrong level is valid SQL, and gives nothing but nulls.
            return readsJson(valid.resolved()) ? database.guard().check(sql, true) : valid;
        } catch (RejectedSqlException rejected) {
            return database.guard().mend(sql, spellings);
        }
    }

    private boolean readsJson(ResolvedQuery query) {
        return query.tables().stream()
                .flatMap(table -> query.columnsRead(table.name()).stream())
                .anyMatch(database.dialect().documents()::mayHoldDocuments);
    }

    private Rows read(Candidate candidate) {
        try (Counting counting = Counting.start(
                database, candidate.guarded().resolved(), limits.get().time())) {
            Rows rows = database.read(candidate.guarded(), limits.get());
            documentWarnings.put(candidate, counting.warnings());
            return rows;
        }
    }

    /** What a candidate that ran had to leave out of JSON documents, or guess. */
    List<Warning> documentWarnings(Candidate candidate) {
        return documentWarnings.getOrDefault(candidate, List.of());
    }

    GuardedDatabase database() {
        return database;
    }

    /** Whether a name was unknown to the guard or, once tried, to the database. */
    boolean doubtsCatalog() {
        return failures.stream().map(Outcome.Failed::error).anyMatch(CatchingUp::isCalledFor)
                || candidates.stream().map(Candidate::guarded).anyMatch(CatchingUp::isCalledFor);
    }

    /** The query, stamped so that the next worker sees a catalog no older than this one. */
    Query query() {
        ConnectionStamp asked = event.query().connection();
        long version = database.snapshot().stamp().catalogVersion();
        return event.query()
                .resumed(
                        new ConnectionStamp(asked.id(), asked.name(), version, asked.knowledgeVersion()),
                        event.query().deadline());
    }

    Outcome outcome() {
        Checkpoints checkpoints = new Checkpoints(event, database.snapshot().settings());
        boolean execute = event.query().options().execute();
        Election election = new Election(candidates.size());
        List<QueryPaused> costly = new ArrayList<>();
        for (Candidate candidate : candidates) {
            try {
                if (!execute || checkpoints.needsSqlApproval(candidate)) {
                    database.analyse(candidate.guarded(), limits.get());
                    return execute
                            ? new Outcome.Paused(checkpoints.forSql(query(), candidate))
                            : new Outcome.Checked(candidate);
                }
                double cost =
                        checkpoints.needsEstimate(candidate) ? database.analyse(candidate.guarded(), limits.get()) : 0;
                if (checkpoints.isAffordable(cost)) {
                    election.count(candidate, read(candidate));
                } else {
                    costly.add(checkpoints.forCost(query(), candidate, cost, database.view()));
                }
            } catch (RejectedSqlException rejected) {
                failures.add(new Outcome.Failed(
                        candidate.guarded().shortSql(), candidate.guarded().fixes(), rejected.error()));
            }
        }
        return election.winner()
                .<Outcome>map(winner -> new Outcome.Ran(winner, election.isDivided()))
                .or(() -> costly.stream().findFirst().map(Outcome.Paused::new))
                .orElseGet(failures::getFirst);
    }
}
