package dev.plainquery.sql.definitions;

import dev.plainquery.catalog.GlossaryEntry;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.access.View;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.events.errors.SqlErrorKind;
import dev.plainquery.sql.RejectedSqlException;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.grain.Aggregates;
import dev.plainquery.sql.names.NameResolver;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.names.RowSource;
import dev.plainquery.sql.parser.SqlParser;
import dev.plainquery.sql.render.SqlRenderer;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Call;
import dev.plainquery.sql.tree.Expression.Case;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Expression.Literal;
import dev.plainquery.sql.tree.Expression.Logical;
import dev.plainquery.sql.tree.Expression.Subquery;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Node;
import dev.plainquery.sql.tree.Part.SelectItem;
import dev.plainquery.sql.tree.QueryBody.Select;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import dev.plainquery.sql.tree.Trees;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Puts the glossary's own SQL where a model's query refers to a term, and tells which terms a query uses. */
public final class Terms {
    private static final String MACRO = "term";
    private static final Pattern MACRO_CALL = Pattern.compile("(?i)\\b" + MACRO + "\\s*\\(");

    private final View view;
    private final Grammar grammar;
    private final String question;

    /** @param used whether the query holds the definition */
    public record Use(GlossaryEntry entry, boolean used, Set<Expression> shapes) {}

    public Terms(View view, Grammar grammar, String question) {
        this.view = view;
        this.grammar = grammar;
        this.question = question;
    }

    /**
     * Replaces {@code term('name')} and {@code term('name', alias)}, and a plain aggregate of the model's own that it has
     * labelled with a metric of the question.
     *
     * @throws RejectedSqlException if a term is unknown, or its table is not there to be read
     */
    public String expand(String sql) {
        if (view.glossary().isEmpty()
                || (!MACRO_CALL.matcher(sql).find()
                        && mentionedIn(question).findAny().isEmpty())) {
            return sql;
        }
        SqlQuery query;
        try {
            query = new SqlParser(grammar).lenientQuery(sql, fix -> {});
        } catch (RejectedSqlException forTheGuardToMend) {
            return sql;
        }
        ResolvedQuery resolved = new NameResolver(grammar, view.catalog()).resolve(query);
        IdentityHashMap<Node, Expression> replacements = new IdentityHashMap<>();
        for (SqlQuery part : Trees.find(query, SqlQuery.class)) {
            for (Select select : Trees.findOutsideSubqueries(part, Select.class)) {
                List<RowSource> sources = resolved.sourcesOf(select);
                List<Call> calls = Stream.<Node>concat(Stream.of(select), part.orderBy().stream())
                        .flatMap(node -> Trees.findOutsideSubqueries(node, Call.class).stream())
                        .toList();
                calls.stream()
                        .filter(call ->
                                call.name().size() == 1 && call.simpleName().equals(MACRO))
                        .forEach(call -> replacements.put(call, expansion(call, sources)));
                for (SelectItem item : select.items()) {
                    ownVersion(item, sources)
                            .ifPresent(definition -> calls.stream()
                                    .filter(item.expression()::equals)
                                    .forEach(call -> replacements.put(call, definition)));
                }
            }
        }
        return replacements.isEmpty()
                ? sql
                : new SqlRenderer(grammar)
                        .render(Trees.rewrite(
                                query,
                                (original, rebuilt) ->
                                        Objects.requireNonNullElse(replacements.get(original), rebuilt)));
    }

    private Expression expansion(Call call, List<RowSource> sources) {
        List<Expression> arguments = call.arguments();
        String name = !arguments.isEmpty() && arguments.getFirst() instanceof Literal literal ? literal.value() : "";
        GlossaryEntry entry = defined()
                .filter(candidate -> candidate.names().anyMatch(name::equalsIgnoreCase))
                .findFirst()
                .orElseThrow(() -> RejectedSqlException.invalid(
                        SqlErrorKind.OTHER,
                        "The glossary has no SQL for \"" + name + "\".",
                        "Use term('name') only for a term that is listed with SQL.",
                        name));
        List<RowSource> meant = arguments.size() > 1 && arguments.get(1) instanceof ColumnReference alias
                ? sources.stream()
                        .filter(source -> source.name().equals(Optional.of(alias.name())))
                        .toList()
                : sources;
        return definitionOver(entry, meant)
                .filter(definition -> call.filter() == null && call.over() == null)
                .orElseThrow(() -> RejectedSqlException.invalid(
                        SqlErrorKind.OTHER,
                        "The term \"" + name + "\" needs the table " + entry.table()
                                + " once in the FROM of its own SELECT, and takes no FILTER or OVER.",
                        "If the table is there twice, write term('" + name + "', alias).",
                        name));
    }

    /** Only the same function over bare values: with a condition or another function, the model meant something more. */
    private Optional<Expression> ownVersion(SelectItem item, List<RowSource> sources) {
        Name alias = item.alias();
        if (alias == null
                || !(item.expression() instanceof Call call)
                || !Aggregates.isAggregate(call, grammar)
                || call.filter() != null
                || !Trees.find(call, Case.class).isEmpty()) {
            return Optional.empty();
        }
        return mentionedIn(question)
                .filter(entry -> entry.names().map(Words::stems).anyMatch(Words.stems(alias.value())::equals))
                .flatMap(entry -> definitionOver(entry, sources).stream())
                .filter(definition -> Trees.findOutsideSubqueries(definition, Call.class).stream()
                        .anyMatch(own -> own.simpleName().equals(call.simpleName())))
                .findFirst();
    }

    private Optional<Expression> definitionOver(GlossaryEntry entry, List<RowSource> sources) {
        List<RowSource> fitting = sources.stream()
                .filter(source ->
                        source.table().filter(table -> isTableOf(entry, table)).isPresent())
                .toList();
        return fitting.size() == 1
                ? formula(entry).map(formula -> formula.over(fitting.getFirst(), formula.expression()))
                : Optional.empty();
    }

    /** The terms with SQL that the question or the query as first written names, where the query reads their table. */
    public List<Use> usesIn(ResolvedQuery resolved, String written) {
        List<Use> uses = new ArrayList<>();
        mentionedIn(MACRO_CALL.matcher(written).find() ? question + " " + written : question)
                .filter(entry -> resolved.tables().stream().anyMatch(table -> isTableOf(entry, table)))
                .forEach(entry -> formula(entry).ifPresent(formula -> {
                    Expression shape = Formula.shape(formula.expression());
                    boolean used = Trees.find(Formula.shape(new Subquery(resolved.query())), Expression.class)
                            .containsAll(Logical.conjuncts(shape));
                    uses.add(new Use(entry, used, used ? Set.copyOf(Trees.find(shape, Expression.class)) : Set.of()));
                }));
        return uses;
    }

    private boolean isTableOf(GlossaryEntry entry, Table table) {
        return view.catalog().label(table.name()).equals(entry.table());
    }

    private Optional<Formula> formula(GlossaryEntry entry) {
        return view.catalog()
                .labelled(Objects.requireNonNull(entry.table()))
                .flatMap(table -> Formula.read(Objects.requireNonNull(entry.sql()), table, view, grammar));
    }

    private Stream<GlossaryEntry> defined() {
        return view.glossary().stream().filter(entry -> entry.sql() != null && entry.table() != null);
    }

    private Stream<GlossaryEntry> mentionedIn(String text) {
        List<String> words = view.glossary().isEmpty() ? List.of() : Words.stems(text);
        return defined()
                .filter(entry -> entry.names()
                        .map(Words::stems)
                        .anyMatch(name -> !name.isEmpty() && Collections.indexOfSubList(words, name) >= 0));
    }
}
