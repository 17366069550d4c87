package dev.plainquery.sql.dialect.mysql;

import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.dialect.engine.Address;
import dev.plainquery.sql.dialect.engine.Login;
import dev.plainquery.sql.dialect.engine.RowSink;
import dev.plainquery.sql.dialect.engine.Run;
import dev.plainquery.sql.dialect.jdbc.JdbcSession;
import dev.plainquery.sql.dialect.jdbc.ListedCatalog;
import dev.plainquery.sql.dialect.jdbc.QueryGate;
import dev.plainquery.sql.dialect.jdbc.ResultReader;
import dev.plainquery.sql.dialect.jdbc.TextRow;
import dev.plainquery.sql.parser.Lexer;
import dev.plainquery.sql.parser.Token;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.mariadb.jdbc.Connection;

/** A connection whose every transaction is read-only. Rows come one at a time, so none piles up in the driver. */
final class MysqlSession extends JdbcSession {
    /**
     * The mode is set whole, so that quotes and backslashes mean what the guard took them to mean. Without the rule on
     * grouping, the server would pick any row's value for a column that is not grouped.
     */
    private static final String FIXED_SETTINGS =
            "SET SESSION sql_mode = 'ONLY_FULL_GROUP_BY', sql_notes = 0, div_precision_increment = 10, group_concat_max_len = 1048576";

    private static final Pattern WRITING_GRANT =
            Pattern.compile("^GRANT (?:[^`]*?, )?(?:ALL|INSERT|UPDATE|DELETE|CREATE|ALTER|DROP|FILE|SUPER)\\b");
    private static final Set<String> WARNINGS_OF_WRONG_VALUES =
            DataFiles.words(MysqlSession.class, "wrong-value-warnings.txt");
    private static final int INTERRUPTED = 1317;
    private static final Grammar GRAMMAR = new MysqlGrammar();
    private static final QueryGate GATE = new QueryGate(GRAMMAR);
    private static final ResultReader RESULTS = new MysqlResults();

    private final Address address;
    private final boolean mariaDb;
    private final ListedCatalog catalog;

    private MysqlSession(Connection connection, Address address) {
        super(connection);
        this.address = address;
        this.mariaDb = connection.getContext().getVersion().isMariaDBServer();
        this.catalog = new ListedCatalog(this::listing, RESULTS, MysqlSession::enumLabels);
    }

    static MysqlSession over(Connection connection, Address address) throws SQLException {
        MysqlSession session = new MysqlSession(connection, address);
        try {
            session.execute(FIXED_SETTINGS);
            session.execute("SET SESSION TRANSACTION READ ONLY");
            return session;
        } catch (SQLException exception) {
            session.close();
            throw exception;
        }
    }

    @Override
    public Login login() throws SQLException {
        return new Login(
                ownRows("SELECT DATABASE()").getFirst().text(0),
                ownRows("SHOW GRANTS").stream()
                        .anyMatch(grant -> WRITING_GRANT.matcher(grant.text(0)).find()));
    }

    /** The server lists only the tables that the login has some right on. */
    @Override
    public boolean holdsTable(String name) throws SQLException {
        return relations().stream().anyMatch(table -> table.name().equals(name));
    }

    @Override
    public Set<TableName> relations() throws SQLException {
        return catalog.relations();
    }

    @Override
    public List<Table> describe(Collection<TableName> names) throws SQLException {
        return catalog.describe(names);
    }

    /** A schema here is a database, and only those that the address names are read. */
    private List<TextRow> listing(String file) throws SQLException {
        String schemas = Stream.concat(Stream.of(address.database()), address.schemas().stream())
                .distinct()
                .map(GRAMMAR::textLiteral)
                .collect(Collectors.joining(", "));
        return ownRows(DataFiles.text(MysqlSession.class, file).replace(":schemas", schemas));
    }

    private List<TextRow> ownRows(String sql) throws SQLException {
        return rolledBack(CATALOG_TIME_LIMIT, () -> {
            limit(new Run(
                    sql,
                    address.database(),
                    ZoneOffset.UTC,
                    Long.MAX_VALUE,
                    CATALOG_TIME_LIMIT,
                    CATALOG_TIME_LIMIT,
                    false));
            return TextRow.all(connection, sql);
        });
    }

    private static List<String> enumLabels(String spelledType) {
        return Lexer.tokens(spelledType, GRAMMAR).stream()
                .filter(token -> token.kind() == Token.Kind.TEXT)
                .map(Token::text)
                .toList();
    }

    @Override
    public void read(Run run, RowSink sink) throws SQLException {
        GATE.require(run.sql());
        rolledBack(run.timeLimit(), () -> {
            limit(run);
            try (Statement statement = connection.createStatement()) {
                statement.setEscapeProcessing(false);
                statement.setFetchSize(1);
                ResultSet result = statement.executeQuery(run.sql());
                if (RESULTS.deliver(result, run, sink)) {
                    abandon(result);
                }
                requireSoundValues();
                return true;
            }
        });
    }

    /** The driver would otherwise read to the end of the result, and a query's own {@code LIMIT} outranks the session's. */
    private void abandon(ResultSet result) throws SQLException {
        cancel();
        try {
            result.close();
        } catch (SQLException exception) {
            if (exception.getErrorCode() != INTERRUPTED) {
                throw exception;
            }
        }
    }

    /** The server reads 'abc' as 0 and '1,200' as 1 with a mere warning, which would make a wrong total look right. */
    private void requireSoundValues() throws SQLException {
        for (SQLWarning warning = connection.getWarnings(); warning != null; warning = warning.getNextWarning()) {
            String message = String.valueOf(warning.getMessage());
            if (WARNINGS_OF_WRONG_VALUES.contains(String.valueOf(warning.getErrorCode()))
                    && !message.contains("'0000-00-00")) {
                throw new SQLException(message, "22000", warning.getErrorCode());
            }
        }
    }

    /** In rows examined: each select's joins multiply, and the selects add up. */
    @Override
    public double analyse(Run run) throws SQLException {
        GATE.require(run.sql());
        return rolledBack(run.timeLimit(), () -> {
            limit(new Run(
                    run.sql(),
                    run.defaultSchema(),
                    run.timeZone(),
                    Long.MAX_VALUE,
                    run.timeLimit(),
                    run.lockLimit(),
                    false));
            try (Statement statement = connection.createStatement()) {
                statement.setEscapeProcessing(false);
                ResultSet plan = statement.executeQuery("EXPLAIN " + run.sql());
                Map<Long, Double> rowsBySelect = new HashMap<>();
                while (plan.next()) {
                    rowsBySelect.merge(
                            plan.getLong("id"), Math.max(1, plan.getDouble("rows")), (left, right) -> left * right);
                }
                return rowsBySelect.values().stream()
                        .mapToDouble(Double::doubleValue)
                        .sum();
            }
        });
    }

    private void limit(Run run) throws SQLException {
        // Never zero, which would lift the limit.
        long milliseconds = Math.max(1, run.timeLimit().toMillis());
        execute("SET SESSION "
                + (mariaDb
                        ? "max_statement_time = " + BigDecimal.valueOf(milliseconds, 3)
                        : "max_execution_time = " + milliseconds)
                + ", lock_wait_timeout = " + Math.max(1, run.lockLimit().toSeconds())
                + ", sql_select_limit = " + run.mostRows()
                + ", time_zone = " + GRAMMAR.textLiteral(zoneName(run.timeZone())));
    }

    /** Names work only where the server's zone tables are loaded, so a zone that has not changed since 1970 goes by its offset. */
    private static String zoneName(ZoneId zone) {
        return zone.getRules().nextTransition(Instant.EPOCH) == null
                ? zone.getRules().getOffset(Instant.EPOCH).getId().replace("Z", "+00:00")
                : zone.getId();
    }

    @Override
    public void cancel() throws SQLException {
        connection.unwrap(Connection.class).cancelCurrentQuery();
    }
}
