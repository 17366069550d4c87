package dev.plainquery.sql.parser;

import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.sql.RejectedSqlException;
import dev.plainquery.sql.dialect.Feature;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.GroupingSets;
import dev.plainquery.sql.tree.Expression.Row;
import dev.plainquery.sql.tree.Expression.Star;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Part.CommonTable;
import dev.plainquery.sql.tree.Part.NamedWindow;
import dev.plainquery.sql.tree.Part.RowLimit;
import dev.plainquery.sql.tree.Part.SelectItem;
import dev.plainquery.sql.tree.Part.SortKey;
import dev.plainquery.sql.tree.Part.Traversal;
import dev.plainquery.sql.tree.QueryBody;
import dev.plainquery.sql.tree.QueryBody.Select;
import dev.plainquery.sql.tree.QueryBody.SetOperation;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import dev.plainquery.sql.tree.QueryBody.Values;
import dev.plainquery.sql.tree.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Reads a query and its clauses. */
final class QueryParser {
    private static final Set<String> OTHER_STATEMENTS = DataFiles.words(QueryParser.class, "other-statements.txt");
    private static final Set<String> LOCKS = Set.of("UPDATE", "SHARE", "NO", "KEY");

    private final Cursor cursor;
    private final ExpressionParser expressions;
    private final RelationParser relations;
    private final RowLimitParser limits;

    QueryParser(Cursor cursor, boolean parameters) {
        this.cursor = cursor;
        this.expressions = new ExpressionParser(cursor, this, parameters);
        this.relations = new RelationParser(cursor, this, expressions);
        this.limits = new RowLimitParser(cursor, expressions);
    }

    ExpressionParser expressions() {
        return expressions;
    }

    SqlQuery statement() {
        skipSemicolons();
        SqlQuery query = query();
        boolean ended = skipSemicolons();
        if (!cursor.at(Token.Kind.END)) {
            if (ended || cursor.peek().isAny(OTHER_STATEMENTS)) {
                throw RejectedSqlException.unsafe("The text holds more than one statement.");
            }
            throw cursor.expected("the end of the query");
        }
        return query;
    }

    private boolean skipSemicolons() {
        boolean any = false;
        while (cursor.accept(";")) {
            any = true;
        }
        return any;
    }

    SqlQuery subquery() {
        return cursor.parenthesized(this::query);
    }

    private SqlQuery query() {
        boolean recursive = false;
        List<CommonTable> with = List.of();
        if (cursor.accept("WITH")) {
            recursive = cursor.accept("RECURSIVE");
            with = cursor.commaSeparated(this::commonTable);
        }
        boolean bare = cursor.at("SELECT");
        QueryBody body = unions();
        RowLimit top = null;
        if (bare && body instanceof SqlQuery limited) {
            body = limited.body();
            top = limited.limit();
        }
        List<SortKey> orderBy = expressions.orderBy();
        RowLimit limit = top == null ? limits.trailing() : top;
        refuseWritesAndLocks();
        return with.isEmpty() && orderBy.isEmpty() && limit == null
                ? SqlQuery.of(body)
                : new SqlQuery(recursive, with, body, orderBy, limit);
    }

    private void refuseWritesAndLocks() {
        if (cursor.at("INTO")) {
            throw RejectedSqlException.unsafe("SELECT INTO writes its result.");
        }
        if ((cursor.at("FOR") && cursor.peek(1).isAny(LOCKS)) || cursor.at("LOCK", "IN")) {
            throw RejectedSqlException.unsafe("The query would lock rows.");
        }
    }

    private CommonTable commonTable() {
        Name name = cursor.name();
        List<Name> columns = cursor.optionalNames();
        cursor.expect("AS");
        Boolean materialized = cursor.acceptPhrase("MATERIALIZED", "NOT MATERIALIZED")
                .map("MATERIALIZED"::equals)
                .orElse(null);
        SqlQuery query = subquery();
        List<Traversal> traversals = new ArrayList<>();
        cursor.acceptPhrase("SEARCH DEPTH FIRST BY", "SEARCH BREADTH FIRST BY")
                .ifPresent(keywords -> traversals.add(traversal(keywords)));
        cursor.acceptPhrase("CYCLE").ifPresent(keywords -> traversals.add(traversal(keywords)));
        return new CommonTable(name, columns, materialized, query, List.copyOf(traversals));
    }

    private Traversal traversal(String keywords) {
        List<Name> columns = cursor.commaSeparated(cursor::name);
        cursor.expect("SET");
        return new Traversal(keywords, columns, cursor.name(), cursor.accept("USING") ? cursor.name() : null);
    }

    private QueryBody unions() {
        return chain(this::intersections, "UNION", "EXCEPT");
    }

    private QueryBody intersections() {
        return chain(this::operand, "INTERSECT");
    }

    /** A run of one operator is held flat. */
    private QueryBody chain(Supplier<QueryBody> operand, String... operators) {
        QueryBody left = operand.get();
        Optional<SetOperation> link = link(operators);
        while (link.isPresent()) {
            Optional<SetOperation> run = link;
            List<QueryBody> operands = new ArrayList<>(List.of(left));
            while (link.equals(run)) {
                operands.add(operand.get());
                link = link(operators);
            }
            left = new SetOperation(run.get().operator(), run.get().all(), List.copyOf(operands));
        }
        return left;
    }

    /** The next set operator, as an operation that has no operands yet. */
    private Optional<SetOperation> link(String... operators) {
        return cursor.acceptPhrase(operators)
                .map(operator -> new SetOperation(
                        SetOperation.Operator.valueOf(operator),
                        cursor.acceptPhrase("ALL", "DISTINCT").equals(Optional.of("ALL")),
                        List.of()));
    }

    private QueryBody operand() {
        if (cursor.accept("SELECT")) {
            return select();
        }
        if (cursor.at("(")) {
            SqlQuery inner = subquery();
            return inner.with().isEmpty() && inner.orderBy().isEmpty() && inner.limit() == null ? inner.body() : inner;
        }
        if (cursor.accept("VALUES")) {
            return new Values(cursor.commaSeparated(() -> new Row(false, expressions.parenthesizedList())));
        }
        if (cursor.accept("TABLE")) {
            return Select.of(List.of(SelectItem.of(new Star(List.of()))), List.of(relations.bareTable()), null);
        }
        if (cursor.peek().isAny(OTHER_STATEMENTS)) {
            throw RejectedSqlException.unsafe(cursor.peek().text() + " is not a query.");
        }
        throw cursor.expected("SELECT");
    }

    private QueryBody select() {
        boolean distinct = cursor.acceptPhrase("ALL", "DISTINCT").equals(Optional.of("DISTINCT"));
        List<Expression> distinctOn = distinct && cursor.accept("ON") ? expressions.parenthesizedList() : List.of();
        RowLimit top = limits.top();
        List<SelectItem> items = atEmptyList() ? List.of() : cursor.commaSeparated(this::item);
        refuseWritesAndLocks();
        List<Relation> from = cursor.accept("FROM") ? cursor.commaSeparated(relations::relation) : List.of();
        Expression where = expressions.after("WHERE");
        boolean grouped = cursor.accept("GROUP", "BY");
        boolean distinctGroups =
                grouped && cursor.acceptPhrase("ALL", "DISTINCT").equals(Optional.of("DISTINCT"));
        List<Expression> groupBy = grouped ? groupBy() : List.of();
        Expression having = expressions.after("HAVING");
        List<NamedWindow> windows =
                cursor.accept("WINDOW") ? cursor.commaSeparated(expressions.calls()::namedWindow) : List.of();
        Select select = new Select(distinct, distinctOn, items, from, where, distinctGroups, groupBy, having, windows);
        return top == null ? select : SqlQuery.of(select).withLimit(top);
    }

    /** As in {@code EXISTS (SELECT FROM t)}. A column called "from" is followed by a comma or a keyword. */
    private boolean atEmptyList() {
        return cursor.at("FROM") && !cursor.peek(1).is(",") && !cursor.peek(1).is("FROM");
    }

    private SelectItem item() {
        if (cursor.accept("*")) {
            return SelectItem.of(new Star(List.of()));
        }
        if (cursor.has(Feature.ASSIGNED_ALIASES)
                && cursor.atName()
                && cursor.peek(1).is("=")) {
            Name alias = cursor.name();
            cursor.next();
            return new SelectItem(expressions.expression(), alias);
        }
        Expression expression = expressions.expression();
        if (cursor.accept("AS")) {
            return new SelectItem(expression, cursor.at(Token.Kind.TEXT) ? textAlias() : cursor.label());
        }
        return new SelectItem(expression, cursor.atBareAlias() ? cursor.name() : null);
    }

    private Name textAlias() {
        Token text = cursor.next();
        if (text.text().isEmpty()) {
            throw cursor.expected("a name");
        }
        Name name = new Name(cursor.grammar().readName(text.text(), true), text.text(), true);
        if (!cursor.has(Feature.TEXT_ALIASES)) {
            cursor.foreign(text, cursor.grammar().identifier(name.value()));
        }
        return name;
    }

    private List<Expression> groupBy() {
        List<Expression> items = cursor.commaSeparated(this::groupingItem);
        boolean rollup = cursor.has(Feature.WITH_ROLLUP) && cursor.accept("WITH", "ROLLUP");
        return rollup ? List.of(new GroupingSets("ROLLUP", items)) : items;
    }

    private Expression groupingItem() {
        if (cursor.accept("(", ")")) {
            return new Row(false, List.of());
        }
        if (cursor.at("ROLLUP", "(") || cursor.at("CUBE", "(") || cursor.at("GROUPING", "SETS")) {
            String keywords = cursor.expectPhrase("ROLLUP", "CUBE", "GROUPING SETS");
            return new GroupingSets(keywords, cursor.parenthesizedList(this::groupingItem));
        }
        return expressions.expression();
    }
}
