package dev.plainquery.benchmarks.guard;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Relationship;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.events.query.Warning;
import dev.plainquery.sql.grain.Aggregates;
import dev.plainquery.sql.names.ResolvedColumn;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.names.RowSource;
import dev.plainquery.sql.names.TableNames;
import dev.plainquery.sql.parser.SqlParser;
import dev.plainquery.sql.render.SqlRenderer;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Binary;
import dev.plainquery.sql.tree.Expression.Call;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Expression.Literal;
import dev.plainquery.sql.tree.Expression.Logical;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Node;
import dev.plainquery.sql.tree.Part.Alias;
import dev.plainquery.sql.tree.Part.RowLimit;
import dev.plainquery.sql.tree.QueryBody.Select;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import dev.plainquery.sql.tree.Relation.DerivedTable;
import dev.plainquery.sql.tree.Relation.Join;
import dev.plainquery.sql.tree.Relation.TableReference;
import dev.plainquery.sql.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Plants each kind of silent fault in a right query. */
final class Planter {
    private final ResolvedQuery resolved;
    private final LoadedDatabase database;
    private final SqlRenderer renderer = new SqlRenderer(LoadedDatabase.DIALECT.grammar());
    private final SqlParser parser = new SqlParser(LoadedDatabase.DIALECT.grammar());
    private final List<Plant> plants = new ArrayList<>();

    /** @param right the same query without the fault, whose rows tell whether the fault matters */
    record Plant(Warning.Code code, String how, String faulty, String right) {}

    private Planter(ResolvedQuery resolved, LoadedDatabase database) {
        this.resolved = resolved;
        this.database = database;
    }

    static List<Plant> in(ResolvedQuery resolved, LoadedDatabase database) {
        Planter planter = new Planter(resolved, database);
        Trees.find(resolved.query(), Binary.class).forEach(planter::damageComparison);
        Trees.find(resolved.query(), Call.class).forEach(planter::divideWholeNumbers);
        if (resolved.query().body() instanceof Select select) {
            resolved.sourcesOf(select)
                    .forEach(source -> source.table().ifPresent(table -> {
                        planter.joinChildren(select, source, table);
                        table.columns().forEach(column -> planter.filter(select, source, table, column));
                    }));
        }
        planter.cutTies();
        return planter.plants;
    }

    /** An outer join loses no row, so only the repeats change the result. */
    private void joinChildren(Select select, RowSource source, Table table) {
        List<Call> aggregates = Aggregates.of(select, resolved.grammar()).stream()
                .filter(call -> Aggregates.feelsRepeats(call)
                        && Set.of("sum", "avg", "count").contains(call.simpleName()))
                .toList();
        if (aggregates.isEmpty() || select.from().size() > 1) {
            return;
        }
        boolean rowCounts = aggregates.stream()
                .allMatch(call -> Trees.find(call, ColumnReference.class).isEmpty());
        for (Relationship key : resolved.catalog().relationshipsOf(table.name())) {
            if (key.to().equals(table.name()) && key.toColumns().size() == 1) {
                SqlQuery child = parser.query(
                        "SELECT " + sql(ColumnReference.of(key.fromColumns().getFirst())) + " AS planted_key FROM "
                                + sql(TableReference.of(TableNames.qualified(key.from()), null)));
                Join join = Join.of(
                        Join.Kind.LEFT,
                        select.from().getFirst(),
                        new DerivedTable(false, child, Alias.of(Name.of("planted"))),
                        new Binary(
                                ColumnReference.of("planted_key"),
                                "=",
                                source.reference(key.toColumns().getFirst())));
                plant(
                        Warning.Code.DOUBLE_COUNTING,
                        rowCounts
                                ? "a child table joined under count(*)"
                                : "a child table joined under an aggregate of a column",
                        select,
                        select.withFrom(List.of(join)),
                        select);
            }
        }
    }

    private void damageComparison(Binary test) {
        ResolvedColumn left = resolved.column(test.left())
                .filter(column -> column.table().isPresent())
                .orElse(null);
        if (left == null || !test.operator().equals("=")) {
            return;
        }
        if (test.right() instanceof Literal literal
                && left.column().orElseThrow().type() == ValueType.TEXT) {
            String text = literal.value();
            int middle = text.length() / 2;
            Literal misspelt = Literal.text(text.substring(0, middle) + "x" + text.substring(middle));
            plant(Warning.Code.VALUE_NOT_FOUND, "a letter added to a value", literal, misspelt, literal);
        }
        RowSource source = left.source().orElseThrow();
        if (resolved.column(test.right())
                .flatMap(ResolvedColumn::source)
                .filter(other -> !other.equals(source))
                .isPresent()) {
            plant(Warning.Code.UNRELATED_JOIN, "a join's condition dropped", test, Literal.truth(true), test);
            Column own = left.column().orElseThrow();
            left.table().orElseThrow().columns().stream()
                    .filter(column -> column.type() == own.type() && !column.equals(own))
                    .findFirst()
                    .ifPresent(column -> plant(
                            Warning.Code.UNRELATED_JOIN,
                            "a join on another column of the same type",
                            test.left(),
                            source.reference(column.name()),
                            test.left()));
        }
    }

    private void divideWholeNumbers(Call call) {
        if (call.simpleName().equals("avg") && call.over() == null) {
            Binary quotient = new Binary(call.withName(Name.path("sum")), "/", call.withName(Name.path("count")));
            Binary exact =
                    new Binary(new Binary(quotient.left(), "*", parser.expression("1.0")), "/", quotient.right());
            // Rounded alike, so that only a lost fraction makes them differ.
            UnaryOperator<Expression> rounded = value -> parser.expression("round((" + sql(value) + ")::numeric, 3)");
            plant(
                    Warning.Code.INTEGER_DIVISION,
                    "an average as sum / count",
                    call,
                    rounded.apply(quotient),
                    rounded.apply(exact));
        }
    }

    private void filter(Select select, RowSource source, Table table, Column column) {
        boolean timestamp = column.type().hasDate() && column.type() != ValueType.DATE;
        if (!timestamp && column.type() != ValueType.TEXT) {
            return;
        }
        String name = sql(ColumnReference.of(column.name()));
        List<String> values = database.rows("SELECT min(" + name + ")" + (timestamp ? "::date" : "") + " FROM "
                        + sql(TableReference.of(TableNames.qualified(table.name()), null)) + " HAVING count(" + name
                        + ") > 0" + (timestamp ? "" : " AND count(" + name + ") < count(*)"))
                .orElseThrow();
        Function<String, Select> where = test -> select.withWhere(Logical.allOf(Stream.concat(
                        Logical.conjuncts(select.where()).stream(),
                        Stream.of(parser.expression(sql(source.reference(column.name())) + test)))
                .toList()));
        for (String value : values) {
            String literal = sql(Literal.text(value));
            if (timestamp) {
                plant(
                        Warning.Code.LAST_DAY_LOST,
                        "a range that ends on a date",
                        select,
                        where.apply(" <= " + literal),
                        where.apply(" < DATE " + literal + " + 1"));
            } else {
                plant(
                        Warning.Code.NULLS_EXCLUDED,
                        "<> on a column with nulls",
                        select,
                        where.apply(" <> " + literal),
                        where.apply(" IS DISTINCT FROM " + literal));
            }
        }
    }

    private void cutTies() {
        SqlQuery query = resolved.query();
        if (!query.orderBy().isEmpty()) {
            RowLimit withTies = new RowLimit(Literal.number(2), null, true, false);
            plant(
                    Warning.Code.TIE_AT_LIMIT,
                    "LIMIT 2",
                    query,
                    query.withLimit(RowLimit.of(2)),
                    query.withLimit(withTies));
        }
    }

    private void plant(Warning.Code code, String how, Node place, Node faulty, Node right) {
        Function<Node, String> with = replacement -> sql(Trees.rewrite(
                resolved.query(), (original, rebuilt) -> Trees.same(original, place) ? replacement : rebuilt));
        plants.add(new Plant(code, how, with.apply(faulty), with.apply(right)));
    }

    private String sql(Node node) {
        return renderer.render(node);
    }
}
