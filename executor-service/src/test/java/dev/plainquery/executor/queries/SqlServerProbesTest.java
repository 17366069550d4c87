package dev.plainquery.executor.queries;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Caller;
import dev.plainquery.events.query.Reply;
import dev.plainquery.executor.TestExecutor;
import dev.plainquery.executor.access.GuardedDatabase;
import dev.plainquery.executor.database.Limits;
import dev.plainquery.sql.RejectedSqlException;
import dev.plainquery.sql.checks.Checks;
import dev.plainquery.sql.checks.Inspection;
import dev.plainquery.sql.checks.Namesakes;
import dev.plainquery.sql.checks.Periods;
import dev.plainquery.sql.checks.Probes;
import dev.plainquery.sql.dialect.Dialect;
import dev.plainquery.sql.dialect.Dialects;
import dev.plainquery.sql.dialect.jdbc.QueryGate;
import dev.plainquery.sql.guard.QueryGuard;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.parser.SqlParser;
import dev.plainquery.sql.render.SqlRenderer;
import dev.plainquery.testing.TransactSql;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/**
 * A check passes over a probe that fails, so one that SQL Server cannot read would go unnoticed. This needs no SQL
 * Server: each probe is written as Transact-SQL, and respelt for PostgreSQL to answer, so that the checks go on to their later probes.
 */
final class SqlServerProbesTest {
    private static final TestExecutor EXECUTOR = TestExecutor.USUAL;
    private static final Dialect SQL_SERVER = Dialects.of("mssql");
    private static final Dialect POSTGRES = Dialects.of("postgres");

    private final JsonNode cases;
    private final GuardedDatabase garage;
    private final QueryGuard guard;
    private final Set<String> probes = new LinkedHashSet<>();

    SqlServerProbesTest() throws IOException {
        cases = new TomlMapper().readTree(DataFiles.text(getClass(), "checks.toml"));
        Snapshot snapshot =
                EXECUTOR.snapshot(EXECUTOR.connected(cases.get("setup").asText()));
        garage = EXECUTOR.guarded.of(snapshot, Caller.LOCAL);
        guard = new QueryGuard(SQL_SERVER, snapshot.whole().catalog(), snapshot.whole(), snapshot.settings());
    }

    @AfterAll
    static void disconnect() {
        EXECUTOR.disconnectAll();
    }

    @Test
    void everyCheckFindsItsFaultByWellFormedProbes() throws SQLException {
        Set<String> found = new TreeSet<>();
        cases.get("warns")
                .valueStream()
                .flatMap(JsonNode::valueStream)
                .flatMap(this::inspected)
                .forEach(inspection -> {
                    Checks.findings(inspection, Probes.MOST_ROWS)
                            .forEach(finding -> found.add(finding.code().name()));
                    Periods.pastData(inspection, LocalDate.now(ZoneOffset.UTC))
                            .forEach(warning -> found.add(warning.code().name()));
                });
        List<Reply> askedBack = cases.get("namesakes")
                .valueStream()
                .flatMap(entry -> inspected(entry.get("sql"))
                        .flatMap(inspection -> Namesakes.questionBack(
                                inspection, entry.get("ask").asText())
                                .stream()))
                .toList();

        assertThat(found)
                .containsExactlyInAnyOrderElementsOf(cases.get("warns")
                        .propertyStream()
                        .map(kind -> kind.getKey().toUpperCase(Locale.ROOT))
                        .toList());
        assertThat(askedBack).isNotEmpty();
        for (String probe : probes) {
            String sql = guard.check(probe, false).executableSql(Json.MAPPER.createObjectNode());
            new QueryGate(SQL_SERVER.grammar()).require(sql);
            TransactSql.requireWellFormed(sql);
        }
    }

    /** Nothing for a case that SQL Server has no words for. */
    private Stream<Inspection> inspected(JsonNode sql) {
        try {
            ResolvedQuery query = guard.check(respelt(sql.asText(), POSTGRES, SQL_SERVER), false)
                    .resolved();
            return Stream.of(new Inspection(query, garage.view(), SQL_SERVER, ZoneOffset.UTC, Set.of(), this::rows));
        } catch (RejectedSqlException foreign) {
            return Stream.empty();
        }
    }

    private Optional<List<List<JsonNode>>> rows(String probe) {
        probes.add(probe);
        try {
            return Optional.of(garage.read(
                            respelt(probe, SQL_SERVER, POSTGRES), Limits.of(Probes.MOST_ROWS, Duration.ofSeconds(30)))
                    .values());
        } catch (RejectedSqlException refused) {
            return Optional.empty();
        }
    }

    private static String respelt(String sql, Dialect from, Dialect to) {
        return new SqlRenderer(to.grammar()).render(new SqlParser(from.grammar()).query(sql));
    }
}
