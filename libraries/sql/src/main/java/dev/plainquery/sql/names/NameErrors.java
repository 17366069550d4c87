package dev.plainquery.sql.names;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Relationship;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.SqlErrorKind;
import dev.plainquery.sql.RejectedSqlException;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.tree.Name;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Words the error for names that mean nothing. It knows only the caller's view, so it cannot give anything away. */
public final class NameErrors {
    private static final int MOST_REPORTED = 5;
    private static final int MOST_SUGGESTED = 3;
    private static final int MOST_LISTED = 30;

    private final Catalog catalog;
    private final Grammar grammar;

    private NameErrors(ResolvedQuery resolved) {
        this.catalog = resolved.catalog();
        this.grammar = resolved.grammar();
    }

    /** @throws RejectedSqlException naming the unknown tables, or else the other names that failed */
    public static ResolvedQuery requireNone(ResolvedQuery resolved) {
        Optional<Unresolved.Kind> first =
                resolved.unresolved().stream().map(Unresolved::kind).min(Comparator.naturalOrder());
        if (first.isEmpty()) {
            return resolved;
        }
        Map<String, Unresolved> byName = new LinkedHashMap<>();
        for (Unresolved problem : resolved.unresolved()) {
            if (problem.kind() == first.get() && byName.size() < MOST_REPORTED) {
                byName.putIfAbsent(Name.spell(problem.name()), problem);
            }
        }
        NameErrors errors = new NameErrors(resolved);
        String hint = byName.values().stream()
                .map(errors::hint)
                .distinct()
                .collect(Collectors.joining(" "))
                .strip();
        throw RejectedSqlException.of(
                switch (first.get()) {
                    case TABLE -> SqlErrorKind.UNKNOWN_TABLE;
                    case QUALIFIER, COLUMN -> SqlErrorKind.UNKNOWN_COLUMN;
                    case AMBIGUOUS -> SqlErrorKind.AMBIGUOUS_COLUMN;
                },
                ErrorCode.INVALID_SQL,
                byName.values().stream().map(NameErrors::message).collect(Collectors.joining(" ")),
                hint.isEmpty() ? null : hint,
                List.copyOf(byName.keySet()));
    }

    private static String message(Unresolved problem) {
        String name = '"' + Name.spell(problem.name()) + '"';
        return switch (problem.kind()) {
            case TABLE -> "Table " + name + " does not exist.";
            case QUALIFIER -> "No table or alias " + name + " is in the FROM clause at that place.";
            case COLUMN -> "Column " + name + " does not exist.";
            case AMBIGUOUS -> "The name " + name + " is ambiguous.";
        };
    }

    private String hint(Unresolved problem) {
        Name name = problem.name().getLast();
        return switch (problem.kind()) {
            case TABLE ->
                suggest(NearNames.closest(
                                name.spelling(),
                                catalog.tables(),
                                table -> table.name().name())
                        .map(this::spell));
            case QUALIFIER ->
                list(
                        "These are: ",
                        sources(problem)
                                .flatMap(source -> source.name().stream())
                                .map(this::spell));
            case COLUMN -> columnHint(problem, name);
            case AMBIGUOUS ->
                suggest(sources(problem)
                        .flatMap(source -> source.columns().stream())
                        .filter(column -> problem.scope().same(column.name(), name))
                        .map(this::spell));
        };
    }

    private String columnHint(Unresolved problem, Name name) {
        List<ResolvedColumn> columns =
                sources(problem).flatMap(source -> source.columns().stream()).toList();
        String near = suggest(NearNames.closest(name.spelling(), columns, ResolvedColumn::name)
                .map(this::spell));
        String elsewhere = list(
                "A column " + spell(name) + " is in: ",
                catalog.tables().stream()
                        .filter(table -> table.columns().stream()
                                .anyMatch(column -> column.name().equalsIgnoreCase(name.value())))
                        .map(table -> spell(table) + joinTo(table, problem))
                        .limit(MOST_SUGGESTED));
        return near.isEmpty() && elsewhere.isEmpty()
                ? list("The columns here include: ", columns.stream().map(this::spell))
                : (near + " " + elsewhere).strip();
    }

    /** How to reach a table that the query does not read, where one key leads there. */
    private String joinTo(Table table, Unresolved problem) {
        List<String> conditions = new ArrayList<>();
        for (RowSource source : problem.scope().sources()) {
            TableName read = source.table().map(Table::name).orElse(null);
            if (table.name().equals(read)) {
                return "";
            }
            for (Relationship key : catalog.relationshipsOf(table.name())) {
                if (read != null
                        && key.other(table.name()).equals(read)
                        && key.fromColumns().size() == 1) {
                    conditions.add(spell(table) + "."
                            + grammar.identifier(key.columnsIn(table.name()).getFirst()) + " = "
                            + spell(source.name().orElseThrow()) + "."
                            + grammar.identifier(key.columnsIn(read).getFirst()));
                }
            }
        }
        return conditions.size() == 1 ? " (JOIN " + spell(table) + " ON " + conditions.getFirst() + ")" : "";
    }

    private static Stream<RowSource> sources(Unresolved problem) {
        return problem.scope().levels().stream().flatMap(level -> level.sources().stream());
    }

    private static String suggest(Stream<String> names) {
        String joined = names.distinct().limit(MOST_SUGGESTED).collect(Collectors.joining(" or "));
        return joined.isEmpty() ? "" : "Did you mean " + joined + "?";
    }

    private static String list(String opening, Stream<String> names) {
        String joined = names.distinct().limit(MOST_LISTED).collect(Collectors.joining(", "));
        return joined.isEmpty() ? "" : opening + joined + ".";
    }

    private String spell(Name name) {
        return grammar.identifier(name.value());
    }

    private String spell(Table table) {
        return TableNames.shortest(table.name(), catalog).stream()
                .map(this::spell)
                .collect(Collectors.joining("."));
    }

    private String spell(ResolvedColumn column) {
        return column.source()
                        .flatMap(RowSource::name)
                        .map(name -> spell(name) + ".")
                        .orElse("")
                + grammar.identifier(column.name());
    }
}
