package dev.plainquery.sql;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.catalog.access.Policy;
import dev.plainquery.catalog.access.View;
import dev.plainquery.events.json.Json;
import dev.plainquery.sql.dialect.Dialect;
import dev.plainquery.sql.dialect.Dialects;
import dev.plainquery.sql.dialect.engine.Address;
import dev.plainquery.sql.dialect.engine.ResultColumn;
import dev.plainquery.sql.dialect.engine.RowSink;
import dev.plainquery.sql.dialect.engine.Run;
import dev.plainquery.sql.dialect.engine.Session;
import dev.plainquery.sql.guard.GuardedQuery;
import dev.plainquery.sql.guard.QueryGuard;
import dev.plainquery.testing.OtherDatabase;
import dev.plainquery.testing.TestDatabase;
import dev.plainquery.testing.TestServers;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A real database with its catalog, read through a dialect's own engine. */
public final class OpenDatabase implements AutoCloseable {
    private static final Duration AMPLE = Duration.ofSeconds(60);

    private final Dialect dialect;
    private final Session session;
    private final Catalog catalog;

    /** Each row as text. */
    public record Result(List<ResultColumn> columns, List<String> rows) {
        public Result sorted() {
            return new Result(columns, rows.stream().sorted().toList());
        }
    }

    public OpenDatabase(Dialect dialect, Address address, String password) throws SQLException {
        this.dialect = dialect;
        this.session = dialect.engine().open(address, password, 50_000_000);
        this.catalog = new Catalog(session.login().defaultSchema(), session.describe(session.relations()));
    }

    public static OpenDatabase postgres(String... scripts) throws SQLException {
        TestDatabase database = TestServers.newDatabase(scripts);
        Address address = Address.of(database.host(), database.port(), database.name(), database.user());
        return new OpenDatabase(Dialects.of("postgres"), address, database.password());
    }

    public static OpenDatabase of(OtherDatabase database) throws SQLException {
        return new OpenDatabase(Dialects.of(database.type()), address(database, database.user()), database.password());
    }

    public static Address address(OtherDatabase database, String user) {
        return Address.of(database.host(), database.port(), database.name(), user);
    }

    public Catalog catalog() {
        return catalog;
    }

    public QueryGuard guard(String... extraFunctions) {
        ConnectionSettings usual = ConnectionSettings.DEFAULTS;
        ConnectionSettings settings = new ConnectionSettings(
                usual.shareWithModel(),
                usual.timeZone(),
                1,
                usual.firstDayOfWeek(),
                null,
                Set.of(),
                null,
                Set.of(extraFunctions),
                Map.of(),
                null);
        return new QueryGuard(dialect, catalog, View.unrestricted(catalog, List.of()), settings);
    }

    public QueryGuard guard(Policy policy) {
        View view = View.unrestricted(catalog, List.of()).restrictedBy(policy);
        return new QueryGuard(dialect, catalog, view, ConnectionSettings.DEFAULTS);
    }

    public Result read(GuardedQuery query, String attributes) throws SQLException {
        return read(query.executableSql(Json.read(attributes, JsonNode.class)));
    }

    public Result read(String sql) throws SQLException {
        Result result = new Result(new ArrayList<>(), new ArrayList<>());
        session.read(run(sql), new RowSink() {
            @Override
            public void begin(List<ResultColumn> columns) {
                result.columns().addAll(columns);
            }

            @Override
            public boolean accept(List<JsonNode> row) {
                return result.rows().add(row.toString());
            }
        });
        return result;
    }

    public double cost(GuardedQuery query, String attributes) throws SQLException {
        return session.analyse(run(query.executableSql(Json.read(attributes, JsonNode.class))));
    }

    private Run run(String sql) {
        return new Run(sql, catalog.defaultSchema(), ZoneOffset.UTC, 1_000_000, AMPLE, AMPLE, false);
    }

    @Override
    public void close() {
        session.close();
    }
}
