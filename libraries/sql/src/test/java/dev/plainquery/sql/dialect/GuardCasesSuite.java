package dev.plainquery.sql.dialect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.catalog.access.View;
import dev.plainquery.events.json.Json;
import dev.plainquery.sql.CaseFile;
import dev.plainquery.sql.RejectedSqlException;
import dev.plainquery.sql.guard.GuardedQuery;
import dev.plainquery.sql.guard.QueryGuard;
import java.sql.SQLException;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;

/** What a dialect's guard mends and refuses, from the {@code guard.toml} beside the test, on {@link TenantScenario}'s tables. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class GuardCasesSuite {
    private final CaseFile cases = CaseFile.beside(getClass(), "guard.toml");

    protected Catalog catalog;

    protected abstract Dialect dialect();

    /** Has something other than Plainquery's own parser read the text. */
    protected abstract void confirm(String executable) throws SQLException;

    protected abstract Catalog readCatalog() throws SQLException;

    @BeforeAll
    void open() throws SQLException {
        catalog = readCatalog();
    }

    protected QueryGuard guard(UnaryOperator<View> restriction) {
        return new QueryGuard(
                dialect(),
                catalog,
                restriction.apply(View.unrestricted(catalog, List.of())),
                ConnectionSettings.DEFAULTS);
    }

    @TestFactory
    Stream<DynamicTest> passes() {
        return cases.each("passed", entry -> {
            GuardedQuery query = guard(view -> view).check(entry.get(0).asText(), entry.size() > 1);
            if (entry.size() > 1) {
                assertThat(query.sql().replaceAll("\n *", " "))
                        .isEqualTo(entry.get(1).asText());
            }
            assertThat(guard(view -> view).check(query.sql(), false).sql()).isEqualTo(query.sql());
            confirm(query.executableSql(Json.MAPPER.createObjectNode()));
        });
    }

    @TestFactory
    Stream<DynamicTest> refusesEvenWhenMending() {
        return cases.each(
                "refused",
                entry -> assertThatThrownBy(() -> guard(view -> view).check(entry.asText(), true))
                        .isInstanceOf(RejectedSqlException.class));
    }
}
