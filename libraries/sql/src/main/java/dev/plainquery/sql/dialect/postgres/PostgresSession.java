package dev.plainquery.sql.dialect.postgres;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.dialect.engine.BufferOverflow;
import dev.plainquery.sql.dialect.engine.Login;
import dev.plainquery.sql.dialect.engine.ResultColumn;
import dev.plainquery.sql.dialect.engine.RowSink;
import dev.plainquery.sql.dialect.engine.Run;
import dev.plainquery.sql.dialect.jdbc.JdbcSession;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.core.Parser;
import org.postgresql.jdbc.PgResultSet;

/** A connection on which the driver begins every transaction as READ ONLY, and none is ever committed. */
final class PostgresSession extends JdbcSession {
    private static final String LOGIN = """
            SELECT coalesce(current_schema(), 'public'), rolsuper OR EXISTS (
                SELECT FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
                WHERE c.relkind IN ('r', 'p', 'v', 'f') AND n.nspname !~ '^(pg_|information_schema$)'
                  AND (has_table_privilege(c.oid, 'DELETE, TRUNCATE') OR has_any_column_privilege(c.oid, 'INSERT, UPDATE')))
            FROM pg_roles WHERE rolname = current_user""";

    private static final Grammar GRAMMAR = new PostgresGrammar();

    private final long bufferBytes;
    private final PostgresTypes types;
    private final List<String> extensionSchemas;

    private PostgresSession(Connection connection, long bufferBytes, List<String> extensionSchemas) {
        super(connection);
        this.bufferBytes = bufferBytes;
        this.types = new PostgresTypes(connection);
        this.extensionSchemas = extensionSchemas;
    }

    static PostgresSession over(Connection connection, long bufferBytes) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            // The driver finds the ends of statements by this setting, and must agree with the server on it.
            if (!"on".equals(connection.unwrap(PGConnection.class).getParameterStatus("standard_conforming_strings"))) {
                statement.execute("SET standard_conforming_strings = on");
            }
            ResultSet schemas = statement.executeQuery(
                    "SELECT array(SELECT nspname::text FROM pg_namespace WHERE oid IN (SELECT extnamespace FROM pg_extension))");
            schemas.next();
            List<String> extensionSchemas = PostgresCatalog.texts(schemas, 1);
            connection.setAutoCommit(false);
            connection.setReadOnly(true);
            return new PostgresSession(connection, bufferBytes, extensionSchemas);
        } catch (SQLException exception) {
            connection.close();
            throw exception;
        }
    }

    @Override
    public Login login() throws SQLException {
        return rolledBack(CATALOG_TIME_LIMIT, () -> {
            try (Statement statement = connection.createStatement()) {
                ResultSet row = statement.executeQuery(LOGIN);
                row.next();
                return new Login(row.getString(1), row.getBoolean(2));
            }
        });
    }

    @Override
    public boolean holdsTable(String name) throws SQLException {
        return rolledBack(CATALOG_TIME_LIMIT, () -> {
            try (PreparedStatement statement =
                    connection.prepareStatement("SELECT FROM pg_catalog.pg_class WHERE relname = ?::name")) {
                statement.setString(1, name);
                return statement.executeQuery().next();
            }
        });
    }

    @Override
    public Set<TableName> relations() throws SQLException {
        return rolledBack(CATALOG_TIME_LIMIT, () -> new PostgresCatalog(connection).relations());
    }

    @Override
    public List<Table> describe(Collection<TableName> names) throws SQLException {
        return rolledBack(CATALOG_TIME_LIMIT, () -> new PostgresCatalog(connection).describe(names));
    }

    @Override
    public void read(Run run, RowSink sink) throws SQLException {
        String query = asOneQuery(run.sql()) + " LIMIT " + run.mostRows();
        rolledBack(run.timeLimit(), () -> {
            try (Statement statement = connection.createStatement()) {
                deliver(run.streamed() ? inBatches(statement, run, query) : atOnce(statement, run, query), run, sink);
                return true;
            } catch (SQLException exception) {
                throw isOverflow(exception) ? new BufferOverflow(exception) : exception;
            }
        });
    }

    @Override
    public double analyse(Run run) throws SQLException {
        String explain = "EXPLAIN " + asOneQuery(run.sql());
        return rolledBack(run.timeLimit(), () -> {
            try (Statement statement = connection.createStatement()) {
                ResultSet plan = atOnce(statement, run, explain);
                plan.next();
                // The first line ends in "(cost=0.00..35.50 rows=2550 width=4)".
                String top = plan.getString(1);
                return Double.parseDouble(top.substring(top.lastIndexOf("..") + 2, top.lastIndexOf(" rows=")));
            }
        });
    }

    /** Inside a derived table, the server takes nothing but a query: no COMMIT, COPY, INTO or writing CTE. */
    private static String asOneQuery(String sql) throws SQLException {
        String query = "SELECT * FROM (\n" + sql + "\n) AS plainquery_result";
        if (sql.indexOf(';') >= 0
                && Parser.parseJdbcSql(query, true, false, true, false, false).size() != 1) {
            throw new SQLException("Only one statement can be run.", "25006");
        }
        return query;
    }

    /** One round trip, from BEGIN to ROLLBACK. A fetch size would also keep the server from using parallel workers. */
    private ResultSet atOnce(Statement statement, Run run, String query) throws SQLException {
        statement.setEscapeProcessing(false);
        statement.execute(settings(run) + ";\n" + query + ";\nROLLBACK");
        statement.getMoreResults();
        return statement.getResultSet();
    }

    private ResultSet inBatches(Statement statement, Run run, String query) throws SQLException {
        statement.setEscapeProcessing(false);
        statement.execute(settings(run));
        statement.setFetchSize(1);
        return statement.executeQuery(query);
    }

    /** Extensions stay on the path: without its schema, citext would silently compare as plain text. */
    private String settings(Run run) {
        String path = Stream.of(List.of("pg_catalog", run.defaultSchema()), extensionSchemas, List.of("pg_temp"))
                .flatMap(List::stream)
                .distinct()
                .map(GRAMMAR::identifier)
                .collect(Collectors.joining(","));
        return Stream.of(
                        Map.entry("search_path", path),
                        Map.entry("standard_conforming_strings", "on"),
                        Map.entry("TimeZone", zoneName(run.timeZone())),
                        Map.entry("IntervalStyle", "iso_8601"),
                        Map.entry("bytea_output", "hex"),
                        Map.entry("extra_float_digits", "3"),
                        // Compiling can take longer than the query, above all where rows from JSON are overestimated.
                        Map.entry("jit", "off"),
                        Map.entry("statement_timeout", milliseconds(run.timeLimit())),
                        Map.entry("lock_timeout", milliseconds(run.lockLimit())))
                // Local to the transaction, so that nothing leaks to PgBouncer's other clients.
                .map(setting -> "pg_catalog.set_config('" + setting.getKey() + "', "
                        + GRAMMAR.textLiteral(setting.getValue()) + ", true)")
                .collect(Collectors.joining(", ", "SELECT ", ""));
    }

    /** Never zero, which would lift the limit. */
    private static String milliseconds(Duration limit) {
        return String.valueOf(Math.max(1, limit.toMillis()));
    }

    /** PostgreSQL reads a fixed offset the POSIX way, with the opposite sign. */
    private static String zoneName(ZoneId zone) {
        if (zone.normalized() instanceof ZoneOffset offset) {
            return offset.getTotalSeconds() == 0 ? "UTC" : "UTC" + ZoneOffset.ofTotalSeconds(-offset.getTotalSeconds());
        }
        return zone.getId();
    }

    private void deliver(ResultSet result, Run run, RowSink sink) throws SQLException {
        ResultSetMetaData description = result.getMetaData();
        List<Long> identifiers = new ArrayList<>();
        for (int column = 1; column <= description.getColumnCount(); column++) {
            identifiers.add(
                    Integer.toUnsignedLong(result.unwrap(PgResultSet.class).getColumnOID(column)));
        }
        List<PostgresTypes.Type> columnTypes = types.of(identifiers);
        List<ResultColumn> columns = new ArrayList<>();
        for (PostgresTypes.Type type : columnTypes) {
            columns.add(new ResultColumn(description.getColumnLabel(columns.size() + 1), type.valueType()));
        }
        sink.begin(ResultColumn.withUniqueNames(columns));

        PostgresBatches batches = new PostgresBatches(result, columns.size(), bufferBytes);
        Predicate<@Nullable String[]> taker = texts -> sink.accept(cells(texts, columnTypes));
        if (run.streamed()) {
            batches.forEachReadingAhead(taker);
        } else {
            batches.forEach(taker);
        }
    }

    private static List<JsonNode> cells(@Nullable String[] texts, List<PostgresTypes.Type> types) {
        JsonNode[] cells = new JsonNode[texts.length];
        for (int column = 0; column < cells.length; column++) {
            String text = texts[column];
            cells[column] = text == null
                    ? NullNode.getInstance()
                    : types.get(column).reader().apply(text);
        }
        return Arrays.asList(cells);
    }

    /** The driver reports it first, and then loses its place in the stream, which may be the error that is thrown. */
    private static boolean isOverflow(SQLException exception) {
        return Stream.iterate(exception, Objects::nonNull, SQLException::getNextException)
                .anyMatch(error -> "08S01".equals(error.getSQLState()));
    }

    @Override
    public void cancel() throws SQLException {
        connection.unwrap(PGConnection.class).cancelQuery();
    }
}
