package dev.plainquery.executor.database;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.Failure;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.errors.SqlErrorKind;
import dev.plainquery.executor.ExecutorSettings;
import dev.plainquery.sql.dialect.Dialect;
import dev.plainquery.sql.dialect.Dialects;
import dev.plainquery.sql.dialect.Engine;
import dev.plainquery.sql.dialect.engine.Address;
import dev.plainquery.sql.dialect.engine.BufferOverflow;
import dev.plainquery.sql.dialect.engine.DatabaseError;
import dev.plainquery.sql.dialect.engine.RowSink;
import dev.plainquery.sql.dialect.engine.Rows;
import dev.plainquery.sql.dialect.engine.Run;
import dev.plainquery.sql.dialect.engine.Session;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One connection's database, behind the database wall. It runs SQL as it is given, under no policy: what a caller
 * wrote must pass the guard first. Every method throws {@link DatabaseException} for what the database reports.
 */
public final class Database {
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);
    private static final Duration AT_ONCE = Duration.ofSeconds(1);

    private final SessionPool pool;
    private final Snapshot snapshot;
    private final ExecutorSettings settings;
    private final Dialect dialect;

    private interface Work<T> {
        T on(Session session) throws SQLException;
    }

    Database(SessionPool pool, Snapshot snapshot, ExecutorSettings settings) {
        this.pool = pool;
        this.snapshot = snapshot;
        this.settings = settings;
        this.dialect = Dialects.of(snapshot.databaseType());
    }

    public Dialect dialect() {
        return dialect;
    }

    /** As {@link Engine#sample}, for a virtual table too. */
    public String sample(Table table, List<Column> columns, int rows, int longestText) {
        if (table.source() == null) {
            return dialect.engine().sample(table, columns, rows, longestText);
        }
        Table base = snapshot.whole().catalog().table(table.source().base()).orElseThrow();
        return dialect.documents().selectFirst(table, base, columns, rows, longestText);
    }

    /** For sampling: empty when this table is too slow or cannot be read, which must not hold up the others. */
    public Optional<Rows> attempt(String sql, Limits limits) {
        try {
            return Optional.of(readInBatches(sql, limits));
        } catch (DatabaseException exception) {
            if (exception.error().kind() == SqlErrorKind.UNREACHABLE) {
                throw exception;
            }
            return Optional.empty();
        }
    }

    /** The first rows, up to the limits and the size of a result. */
    public Rows read(String sql, Limits limits) {
        RowCollector collector = new RowCollector(limits.mostRows(), settings.resultBytes());
        if (deliver(run(sql, limits, limits.mostRows() + 1, false), limits, collector)) {
            return collector.rows();
        }
        return readInBatches(sql, limits);
    }

    /** As {@link #read}, for rows that may be large, or a query that should keep to one of the server's processors. */
    public Rows readInBatches(String sql, Limits limits) {
        RowCollector collector = new RowCollector(limits.mostRows(), settings.resultBytes());
        boolean whole = deliver(run(sql, limits, limits.mostRows() + 1, true), limits, collector);
        return whole ? collector.rows() : collector.rowsSoFar();
    }

    /** Hands over every row, holding only a batch at a time. */
    public void stream(String sql, Limits limits, RowSink sink) {
        if (!deliver(run(sql, limits, limits.mostRows(), true), limits, sink)) {
            throw new FailureException(
                    ErrorCode.TOO_LARGE, "Some rows are too large to read.", "Select fewer or shorter columns.");
        }
    }

    /** Has the query checked without running it, and returns the database's estimate of its cost. */
    public double analyse(String sql, Limits limits) {
        return inSession(limits, session -> session.analyse(run(sql, limits, 0, false)));
    }

    /** The relations that the login may read now, in the connection's schemas. */
    public Set<TableName> relations() {
        return chosen(
                inSession(Limits.of(0, LONGEST_WAIT), Session::relations),
                pool.credentials().address());
    }

    public static Set<TableName> chosen(Set<TableName> relations, Address address) {
        return relations.stream()
                .filter(name -> address.schemas().isEmpty() || address.schemas().contains(name.schema()))
                .collect(Collectors.toSet());
    }

    public List<Table> describe(Collection<TableName> names) {
        return names.isEmpty() ? List.of() : inSession(Limits.of(0, LONGEST_WAIT), session -> session.describe(names));
    }

    private Run run(String sql, Limits limits, long mostRows, boolean streamed) {
        return new Run(
                sql,
                snapshot.whole().catalog().defaultSchema(),
                snapshot.settings().timeZone(),
                mostRows,
                limits.time(),
                settings.lockTimeout(),
                streamed);
    }

    /** Returns false when the rows overflowed the session's buffer. */
    private boolean deliver(Run run, Limits limits, RowSink sink) {
        Work<Boolean> reading = session -> {
            session.read(run, run.streamed() ? new TimedSink(sink, limits) : sink);
            return true;
        };
        try {
            // Rows that a stream has handed over cannot be taken back, so it gets no second try.
            return run.streamed() ? inOneSession(limits, reading) : inSession(limits, reading);
        } catch (Overflowed overflowed) {
            return false;
        }
    }

    /**
     * An idle session may have been lost unnoticed, which shows at once, and then a new one does the work. A statement
     * that was ended after running for a while was probably ended on purpose, and is not run again.
     */
    private <T> T inSession(Limits limits, Work<T> work) {
        long start = System.nanoTime();
        try {
            return inOneSession(limits, work);
        } catch (DatabaseException failed) {
            if (failed.error().kind() != SqlErrorKind.UNREACHABLE || System.nanoTime() - start > AT_ONCE.toNanos()) {
                throw failed;
            }
            return inOneSession(limits, work);
        }
    }

    private <T> T inOneSession(Limits limits, Work<T> work) {
        Session session = borrow(limits);
        boolean sound = false;
        limits.cancellation().started(session);
        try {
            if (limits.cancellation().isRequested()) {
                throw TimedSink.stopped();
            }
            T result = work.on(session);
            sound = true;
            return result;
        } catch (BufferOverflow overflow) {
            throw new Overflowed();
        } catch (SQLException exception) {
            DatabaseError error = dialect.engine().classify(exception);
            sound = error.kind() != SqlErrorKind.UNREACHABLE;
            if (!sound) {
                // What ended this session has most likely ended the idle ones too.
                pool.closeIdle(Duration.ZERO);
            }
            throw new DatabaseException(error);
        } finally {
            if (limits.cancellation().finished() && sound) {
                pool.giveBack(session);
            } else {
                pool.discard(session);
            }
        }
    }

    private Session borrow(Limits limits) {
        try {
            return pool.borrow(Collections.min(List.of(limits.time(), LONGEST_WAIT)));
        } catch (FailureException refused) {
            Failure failure = refused.failure();
            if (failure.code() != ErrorCode.CONNECTION_FAILED) {
                throw refused;
            }
            throw new DatabaseException(
                    new DatabaseError(SqlErrorKind.UNREACHABLE, failure.message(), failure.hint(), List.of(), false));
        }
    }

    private static final class Overflowed extends RuntimeException {}
}
