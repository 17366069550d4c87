package dev.plainquery.sql.parser;

import dev.plainquery.sql.RejectedSqlException;
import dev.plainquery.sql.dialect.Feature;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Call;
import dev.plainquery.sql.tree.Expression.Literal;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Node;
import dev.plainquery.sql.tree.Part.Alias;
import dev.plainquery.sql.tree.Part.ColumnDefinition;
import dev.plainquery.sql.tree.Part.Keyword;
import dev.plainquery.sql.tree.Part.Sample;
import dev.plainquery.sql.tree.Part.TypeName;
import dev.plainquery.sql.tree.Relation;
import dev.plainquery.sql.tree.Relation.DerivedTable;
import dev.plainquery.sql.tree.Relation.FunctionTable;
import dev.plainquery.sql.tree.Relation.FunctionTable.Placement;
import dev.plainquery.sql.tree.Relation.Join;
import dev.plainquery.sql.tree.Relation.TableReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the items of a {@code FROM} clause. */
final class RelationParser {
    private static final Set<String> COLUMN_OPTIONS = Set.of(
            "PATH", "FOR", "ORDINALITY", "AS", "JSON", "FORMAT", "EXISTS", "NULL", "ERROR", "DEFAULT", "ON", "EMPTY");

    private final Cursor cursor;
    private final QueryParser queries;
    private final ExpressionParser expressions;

    RelationParser(Cursor cursor, QueryParser queries, ExpressionParser expressions) {
        this.cursor = cursor;
        this.queries = queries;
        this.expressions = expressions;
    }

    Relation relation() {
        return joinsOnto(primary());
    }

    private Relation joinsOnto(Relation first) {
        Relation left = first;
        while (true) {
            boolean natural = cursor.accept("NATURAL");
            Join.Kind kind = joinKind();
            if (kind == null) {
                if (natural) {
                    throw cursor.expected("JOIN");
                }
                return left;
            }
            Relation right = primary();
            left = natural || kind == Join.Kind.CROSS || kind.isApply()
                    ? new Join(kind, left, right, natural, null, List.of(), null, null)
                    : conditioned(kind, left, right);
        }
    }

    /** Joins that come before the condition belong to the right side. */
    private Join conditioned(Join.Kind kind, Relation left, Relation first) {
        Relation right = cursor.at("ON") || cursor.at("USING") ? first : cursor.nested(() -> joinsOnto(first));
        if (cursor.accept("USING")) {
            List<Name> columns = cursor.parenthesizedList(cursor::name);
            return new Join(kind, left, right, false, null, columns, cursor.accept("AS") ? cursor.name() : null, null);
        }
        cursor.expect("ON");
        return Join.of(kind, left, right, expressions.expression());
    }

    private Join.@Nullable Kind joinKind() {
        if (cursor.accept("JOIN") || cursor.accept("INNER", "JOIN")) {
            return Join.Kind.INNER;
        }
        if (cursor.accept("CROSS", "JOIN")) {
            return Join.Kind.CROSS;
        }
        if (cursor.has(Feature.APPLY) && cursor.peek(1).is("APPLY")) {
            return Join.Kind.valueOf(
                    cursor.expectPhrase("CROSS APPLY", "OUTER APPLY").replace(' ', '_'));
        }
        Optional<String> side = cursor.acceptPhrase("LEFT", "RIGHT", "FULL");
        side.ifPresent(word -> cursor.expectPhrase("JOIN", "OUTER JOIN"));
        return side.map(Join.Kind::valueOf).orElse(null);
    }

    private Relation primary() {
        boolean lateral = cursor.accept("LATERAL");
        if (cursor.atSubquery()) {
            return new DerivedTable(lateral, queries.subquery(), alias());
        }
        if (cursor.at("(")) {
            return parenthesizedJoin();
        }
        if (cursor.accept("ROWS", "FROM")) {
            return functionTable(lateral, cursor.parenthesizedList(() -> call(cursor.path(cursor.label()))));
        }
        boolean only = cursor.accept("ONLY");
        List<Name> name = only && cursor.at("(") ? cursor.parenthesized(this::tableName) : tableName();
        if (only || !cursor.at("(")) {
            cursor.accept("*");
            Alias alias = alias();
            boolean bareHints = cursor.has(Feature.BARE_TABLE_HINTS)
                    && alias != null
                    && !alias.columns().isEmpty();
            if (bareHints || cursor.at("WITH", "(")) {
                throw RejectedSqlException.unsafe("Table hints can take or ignore locks.");
            }
            return new TableReference(name, alias, only, sample());
        }
        return name.getLast().lowerCase().equals("json_table")
                ? jsonTable(lateral, name)
                : functionTable(lateral, sideBySide(call(name)));
    }

    /** {@code unnest(a, b)} is no function, but short for {@code ROWS FROM (unnest(a), unnest(b))}. */
    private static List<Call> sideBySide(Call call) {
        return call.simpleName().equals("unnest") && call.arguments().size() > 1
                ? call.arguments().stream()
                        .map(array -> call.withArguments(List.of(array)))
                        .toList()
                : List.of(call);
    }

    TableReference bareTable() {
        boolean only = cursor.accept("ONLY");
        return new TableReference(tableName(), null, only, null);
    }

    private List<Name> tableName() {
        if (cursor.at("SELECT") || cursor.at("WHERE")) {
            throw cursor.expected("a table");
        }
        List<Name> name = cursor.path(cursor.name());
        if (cursor.has(Feature.REMOTE_NAMES) && (name.size() > 2 || cursor.at(".", "."))) {
            throw RejectedSqlException.unsafe("The query names another database or server; write schema.table.");
        }
        return name;
    }

    private Relation parenthesizedJoin() {
        Relation inside = cursor.parenthesized(this::relation);
        if (inside instanceof Join join && join.alias() == null) {
            return new Join(
                    join.kind(),
                    join.left(),
                    join.right(),
                    join.natural(),
                    join.on(),
                    join.using(),
                    join.usingAlias(),
                    alias());
        }
        return inside;
    }

    private Call call(List<Name> name) {
        if (expressions.calls().call(name) instanceof Call call) {
            return call;
        }
        throw cursor.expected("a function that gives rows before this");
    }

    private FunctionTable functionTable(boolean lateral, List<Call> calls) {
        boolean ordinality = cursor.accept("WITH", "ORDINALITY");
        if (cursor.at("WITH", "(")) {
            cursor.next();
            List<ColumnDefinition> definitions = cursor.parenthesizedList(this::definition);
            return new FunctionTable(lateral, calls, ordinality, alias(), definitions, Placement.WITH_CLAUSE);
        }
        boolean marked = cursor.accept("AS");
        Name name = (marked && !cursor.at("(")) || cursor.atBareAlias() ? cursor.name() : null;
        boolean typed = cursor.at("(") && cursor.peek(2).isName();
        List<ColumnDefinition> definitions = typed ? cursor.parenthesizedList(this::definition) : List.of();
        Alias alias = name == null ? null : new Alias(name, typed ? List.of() : cursor.optionalNames());
        return new FunctionTable(lateral, calls, ordinality, alias, definitions, Placement.AFTER_ALIAS);
    }

    private FunctionTable jsonTable(boolean lateral, List<Name> name) {
        List<Expression> arguments = new ArrayList<>();
        List<ColumnDefinition> definitions = cursor.parenthesized(() -> {
            arguments.addAll(cursor.commaSeparated(expressions::expression));
            cursor.expect("COLUMNS");
            return cursor.parenthesizedList(this::definition);
        });
        Call call = Call.of("json_table").withName(name).withArguments(List.copyOf(arguments));
        return new FunctionTable(lateral, List.of(call), false, alias(), definitions, Placement.COLUMNS_CLAUSE);
    }

    private ColumnDefinition definition() {
        Name name = cursor.name();
        TypeName type = cursor.at("FOR") ? null : expressions.types().typeName();
        List<Node> options = new ArrayList<>();
        while (cursor.at(Token.Kind.TEXT) || cursor.peek().isAny(COLUMN_OPTIONS)) {
            options.add(
                    cursor.at(Token.Kind.TEXT)
                            ? Literal.text(cursor.next().text())
                            : new Keyword(cursor.next().text()));
        }
        return new ColumnDefinition(name, type, List.copyOf(options));
    }

    private @Nullable Alias alias() {
        return cursor.accept("AS") || cursor.atBareAlias() ? new Alias(cursor.name(), cursor.optionalNames()) : null;
    }

    private @Nullable Sample sample() {
        if (!cursor.accept("TABLESAMPLE")) {
            return null;
        }
        String method = cursor.expectPhrase("SYSTEM", "BERNOULLI");
        Expression size = cursor.parenthesized(expressions::expression);
        return new Sample(
                method, size, cursor.accept("REPEATABLE") ? cursor.parenthesized(expressions::expression) : null);
    }
}
