package dev.plainquery.executor.checks;

import dev.plainquery.events.SqlGenerated;
import dev.plainquery.events.query.Author;
import dev.plainquery.events.query.Query;
import dev.plainquery.executor.access.GuardedDatabase;
import dev.plainquery.sql.definitions.DefaultFilters;
import dev.plainquery.sql.definitions.Terms;
import dev.plainquery.sql.guard.GuardedQuery;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The team's definitions, as they bear on one draft. SQL that a person wrote, or that has no question, is left alone. */
public final class Definitions {
    private final SqlGenerated event;
    private final GuardedDatabase database;
    private final boolean binding;
    private final String question;
    private final Terms terms;

    public Definitions(SqlGenerated event, GuardedDatabase database) {
        this.event = event;
        this.database = database;
        Query query = event.query();
        this.binding = !query.question().isBlank() && event.draft().writtenBy() != Author.USER;
        this.question = Stream.concat(
                        Stream.of(
                                query.question(),
                                event.draft().reading().meaning(),
                                query.options().instructions()),
                        event.trail().guidance().stream())
                .filter(Objects::nonNull)
                .distinct()
                .collect(Collectors.joining("\n"));
        this.terms = new Terms(database.view(), database.dialect().grammar(), question);
    }

    /** The rule planner expands terms itself, and what is remembered has been expanded. */
    public String withTerms(String sql) {
        return binding && event.draft().writtenBy() == Author.MODEL ? terms.expand(sql) : sql;
    }

    public GuardedQuery withDefaultFilters(GuardedQuery query) {
        return database.guard().rewritten(query, defaultFilters(query).query());
    }

    DefaultFilters.Applied defaultFilters(GuardedQuery query) {
        return DefaultFilters.apply(
                query.resolved(),
                database.view(),
                binding ? database.snapshot().settings().defaultFilters() : Map.of(),
                question);
    }

    List<Terms.Use> termsIn(GuardedQuery query) {
        return binding
                ? terms.usesIn(query.resolved(), String.join("\n", event.draft().candidates()))
                : List.of();
    }
}
