package dev.plainquery.sql.dialect.sqlserver;

import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.dialect.engine.BufferOverflow;
import dev.plainquery.sql.dialect.engine.Login;
import dev.plainquery.sql.dialect.engine.RowSink;
import dev.plainquery.sql.dialect.engine.Run;
import dev.plainquery.sql.dialect.jdbc.JdbcSession;
import dev.plainquery.sql.dialect.jdbc.ListedCatalog;
import dev.plainquery.sql.dialect.jdbc.QueryGate;
import dev.plainquery.sql.dialect.jdbc.ResultReader;
import dev.plainquery.sql.dialect.jdbc.TextRow;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** SQL Server has no read-only mode. The wall here is the gate, a transaction that is always rolled back, and the login's rights. */
final class SqlServerSession extends JdbcSession {
    /** The language fixes how dates are read and errors worded. The rest keep quotes and errors as the guard expects them. */
    static final String FIXED_SETTINGS =
            "SET LANGUAGE us_english; SET QUOTED_IDENTIFIER, ANSI_NULLS, ANSI_WARNINGS, ARITHABORT ON; SET DEADLOCK_PRIORITY LOW";

    private static final Pattern COST = Pattern.compile(" StatementSubTreeCost=\"([^\"]+)\"");
    private static final Grammar GRAMMAR = new SqlServerGrammar();
    private static final QueryGate GATE = new QueryGate(GRAMMAR);
    private static final ResultReader RESULTS = new SqlServerResults();

    private final ListedCatalog catalog = new ListedCatalog(this::listing, RESULTS, spelledType -> List.of());
    private final boolean mayShowPlans;
    private volatile @Nullable Statement running;

    private interface Use<T> {
        T of(Statement statement) throws SQLException;
    }

    private SqlServerSession(Connection connection, boolean mayShowPlans) {
        super(connection);
        this.mayShowPlans = mayShowPlans;
    }

    static SqlServerSession over(Connection connection) throws SQLException {
        try {
            TextRow login = TextRow.all(connection, DataFiles.text(SqlServerSession.class, "plan-right.sql"))
                    .getFirst();
            SqlServerSession session = new SqlServerSession(connection, login.isSet(0));
            session.execute(FIXED_SETTINGS);
            connection.setAutoCommit(false);
            return session;
        } catch (SQLException exception) {
            connection.close();
            throw exception;
        }
    }

    @Override
    public Login login() throws SQLException {
        TextRow login = listing("login.sql").getFirst();
        return new Login(login.text(0), login.isSet(1));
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

    private List<TextRow> listing(String file) throws SQLException {
        return rolledBack(CATALOG_TIME_LIMIT, () -> {
            execute("SET LOCK_TIMEOUT " + CATALOG_TIME_LIMIT.toMillis());
            return TextRow.all(connection, DataFiles.text(SqlServerSession.class, file));
        });
    }

    /** The driver caps the rows by {@code SET ROWCOUNT}: not every query may stand inside another. */
    @Override
    public void read(Run run, RowSink sink) throws SQLException {
        limited(run, statement -> {
            statement.setMaxRows(Math.clamp(run.mostRows(), 1, Integer.MAX_VALUE));
            if (RESULTS.deliver(statement.executeQuery(run.sql()), run, sink)) {
                statement.cancel();
            }
            return true;
        });
    }

    /** Without the {@code SHOWPLAN} permission, the query is checked all the same, and may cost anything. */
    @Override
    public double analyse(Run run) throws SQLException {
        return limited(run, statement -> {
            if (mayShowPlans) {
                return plannedCost(statement, run.sql());
            }
            statement.execute(description(run.sql()));
            return Double.POSITIVE_INFINITY;
        });
    }

    static String description(String sql) {
        return "EXEC sys.sp_describe_first_result_set N'" + sql.replace("'", "''") + "'";
    }

    private double plannedCost(Statement statement, String sql) throws SQLException {
        execute("SET SHOWPLAN_XML ON");
        try (ResultSet plan = statement.executeQuery(sql)) {
            Matcher cost = COST.matcher(plan.next() ? plan.getString(1) : "");
            return cost.find() ? Double.parseDouble(cost.group(1)) : 0;
        } finally {
            stopShowingPlans();
        }
    }

    /** While the setting is on, every query would give its plan in place of its rows. */
    private void stopShowingPlans() throws SQLException {
        try {
            execute("SET SHOWPLAN_XML OFF");
        } catch (SQLException exception) {
            close();
            throw new SQLException("The session could not be restored after a plan.", "08006", exception);
        }
    }

    /** The server has no time limit of its own, and the driver's ends with the first rows. */
    private <T> T limited(Run run, Use<T> use) throws SQLException {
        GATE.require(run.sql());
        return rolledBack(run.timeLimit(), () -> {
            execute("SET LOCK_TIMEOUT " + run.lockLimit().toMillis());
            CompletableFuture<Boolean> done = new CompletableFuture<>();
            try (Statement statement = connection.createStatement()) {
                statement.setEscapeProcessing(false);
                running = statement;
                Thread.startVirtualThread(() -> {
                    if (!done.completeOnTimeout(false, run.timeLimit().toMillis(), TimeUnit.MILLISECONDS)
                            .join()) {
                        stop(statement);
                    }
                });
                return use.of(statement);
            } catch (SQLException exception) {
                throw String.valueOf(exception.getMessage()).startsWith("MaxResultBuffer")
                        ? new BufferOverflow(exception)
                        : exception;
            } finally {
                running = null;
                done.complete(true);
            }
        });
    }

    @Override
    public void cancel() {
        Optional.ofNullable(running).ifPresent(SqlServerSession::stop);
    }

    private static void stop(Statement statement) {
        try {
            statement.cancel();
        } catch (SQLException exception) {
            // It has ended in the meantime, or its connection has.
        }
    }
}
