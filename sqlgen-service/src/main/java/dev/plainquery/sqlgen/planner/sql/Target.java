package dev.plainquery.sqlgen.planner.sql;

import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.catalog.TableName;
import dev.plainquery.sql.dialect.Dialect;
import dev.plainquery.sql.dialect.Phrasing;
import dev.plainquery.sqlgen.planner.plan.Expression.Field;
import dev.plainquery.sqlgen.planner.plan.JoinTree;
import dev.plainquery.sqlgen.planner.plan.JoinTree.Step;
import dev.plainquery.sqlgen.planner.schema.Schema;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What a plan is written for: the catalog, the question's joins, the dialect and the connection's settings. */
public record Target(Schema schema, JoinTree joins, Dialect dialect, ConnectionSettings settings) {
    Phrasing phrasing() {
        return dialect.phrasing();
    }

    String identifier(String name) {
        return dialect.grammar().identifier(name);
    }

    String table(TableName table) {
        String name = identifier(table.name());
        return table.schema().equals(schema.catalog().defaultSchema()) ? name : identifier(table.schema()) + "." + name;
    }

    /** Tables have no aliases: each appears once in a query, and a subquery's own hides any outer one. */
    String column(TableName table, String column) {
        return joins.relationships().isEmpty()
                ? identifier(column)
                : identifier(table.name()) + "." + identifier(column);
    }

    String joinCondition(Step step) {
        return IntStream.range(0, step.fromColumns().size())
                .mapToObj(index -> column(step.to(), step.toColumns().get(index)) + " = "
                        + column(step.from(), step.fromColumns().get(index)))
                .collect(Collectors.joining(" AND "));
    }

    /** Whether some rows have nothing at the other end of a step. */
    boolean isOptional(Step step) {
        return !step.isForward()
                || step.fromColumns().stream()
                        .anyMatch(column -> schema.guide(new Field(step.from(), column))
                                .column()
                                .nullable());
    }
}
