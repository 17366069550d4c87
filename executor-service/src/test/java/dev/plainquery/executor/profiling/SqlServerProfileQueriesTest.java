package dev.plainquery.executor.profiling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.sql.dialect.Dialect;
import dev.plainquery.sql.dialect.Dialects;
import dev.plainquery.sql.dialect.jdbc.QueryGate;
import dev.plainquery.testing.TransactSql;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Profiling passes over a query that fails, so one that SQL Server cannot read would go unnoticed. */
final class SqlServerProfileQueriesTest {
    private static final Dialect DIALECT = Dialects.of("mssql");

    @ParameterizedTest
    @CsvSource({"owner_id, INTEGER, 50", "Order No, TEXT, 50", "select, TEXT, 5000000", "key, UUID, 5000000"})
    void passTheGateAndAreWellFormed(String name, ValueType type, long rows) throws SQLException {
        Column column = new Column(name, "any", type, true, List.of(), SemanticType.IDENTIFIER, null, null);
        Table table = new Table(
                new TableName("sales", "Order Lines"),
                Table.Kind.TABLE,
                List.of(column),
                List.of(),
                List.of(),
                List.of(),
                rows,
                null,
                null);
        String sample = DIALECT.engine().sample(table, List.of(column), 1000, 200);

        for (String sql : List.of(
                ProfileQueries.valueCounts(DIALECT.grammar(), column, sample),
                ProfileQueries.keyMatches(
                        DIALECT.grammar(), column, sample, new KeyCandidates.Target(table, column, 0)))) {
            assertThat(sql).contains("[" + name + "]", "[sales].[Order Lines]");
            new QueryGate(DIALECT.grammar()).require(sql);
            TransactSql.requireWellFormed(sql);
        }
    }
}
