package dev.plainquery.sql.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plainquery.sql.OpenDatabase;
import dev.plainquery.sql.guard.QueryGuard;
import dev.plainquery.testing.RandomQueries;
import dev.plainquery.testing.RandomQueries.Construct;
import dev.plainquery.testing.TenantScenario;
import java.sql.SQLException;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Under a policy, any query gives exactly what it gives on a copy that holds only the permitted rows. Every dialect extends this. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class DifferentialAccessSuite {
    private static final int QUERIES = 400;

    protected abstract OpenDatabase newDatabase(String script) throws SQLException;

    protected abstract Set<Construct> constructs();

    @Test
    void generatedQueriesSeeOnlyThePermittedRows() throws SQLException {
        try (OpenDatabase whole = newDatabase(TenantScenario.script());
                OpenDatabase copy = newDatabase(TenantScenario.script() + TenantScenario.PERMITTED_ONLY)) {
            QueryGuard guard = whole.guard(TenantScenario.POLICY);
            RandomQueries forWhole = new RandomQueries(5, whole.catalog().defaultSchema(), constructs());
            RandomQueries forCopy = new RandomQueries(5, copy.catalog().defaultSchema(), constructs());
            int withRows = 0;
            for (int count = 0; count < QUERIES; count++) {
                String sql = forWhole.next();
                OpenDatabase.Result expected = copy.read(forCopy.next()).sorted();

                assertThat(whole.read(guard.check(sql, false), TenantScenario.ATTRIBUTES)
                                .sorted())
                        .as(sql)
                        .isEqualTo(expected);
                withRows += expected.rows().isEmpty() ? 0 : 1;
            }
            assertThat(withRows).isGreaterThan(QUERIES / 2);
        }
    }
}
