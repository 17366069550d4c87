package dev.plainquery.sqlgen.schema;

import dev.plainquery.catalog.Relationship;
import dev.plainquery.catalog.TableName;
import dev.plainquery.sql.dialect.Grammar;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Names and values as they must be typed in a query. */
public record Spelling(String defaultSchema, Grammar grammar) {
    public String table(TableName table) {
        String name = grammar.identifier(table.name());
        return table.schema().equals(defaultSchema) ? name : grammar.identifier(table.schema()) + "." + name;
    }

    public String column(TableName table, String column) {
        return table(table) + "." + grammar.identifier(column);
    }

    public String condition(Relationship join) {
        return IntStream.range(0, join.fromColumns().size())
                .mapToObj(index -> column(join.from(), join.fromColumns().get(index)) + " = "
                        + column(join.to(), join.toColumns().get(index)))
                .collect(Collectors.joining(" AND "));
    }

    String list(List<String> columns) {
        return columns.stream().map(grammar::identifier).collect(Collectors.joining(", ", "(", ")"));
    }
}
