package dev.plainquery.executor.access;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.access.View;
import dev.plainquery.events.query.Caller;
import dev.plainquery.executor.database.Database;
import dev.plainquery.executor.database.DatabaseException;
import dev.plainquery.executor.database.Limits;
import dev.plainquery.sql.RejectedSqlException;
import dev.plainquery.sql.dialect.Dialect;
import dev.plainquery.sql.dialect.engine.RowSink;
import dev.plainquery.sql.dialect.engine.Rows;
import dev.plainquery.sql.guard.GuardedQuery;
import dev.plainquery.sql.guard.QueryGuard;
import java.util.function.Function;

/**
 * A database as one caller may use it: whatever runs here has passed the guard, under the caller's policy. Every
 * refusal and database error is a {@link RejectedSqlException} whose text is fit for that caller.
 */
public final class GuardedDatabase {
    private final Snapshot snapshot;
    private final Caller caller;
    private final View view;
    private final QueryGuard guard;
    private final JsonNode attributes;
    private final Database database;

    GuardedDatabase(
            Snapshot snapshot, Caller caller, View view, QueryGuard guard, JsonNode attributes, Database database) {
        this.snapshot = snapshot;
        this.caller = caller;
        this.view = view;
        this.guard = guard;
        this.attributes = attributes;
        this.database = database;
    }

    public Snapshot snapshot() {
        return snapshot;
    }

    public Caller caller() {
        return caller;
    }

    public View view() {
        return view;
    }

    public QueryGuard guard() {
        return guard;
    }

    public Dialect dialect() {
        return database.dialect();
    }

    /** A table's name as a query must spell it. */
    public String spell(TableName table) {
        return dialect().grammar().spell(table);
    }

    /** Guards the text as it stands, and runs it. */
    public Rows read(String sql, Limits limits) {
        return read(guard.check(sql, false), limits);
    }

    public Rows read(GuardedQuery query, Limits limits) {
        return run(query, sql -> database.read(sql, limits));
    }

    public void stream(GuardedQuery query, Limits limits, RowSink sink) {
        run(query, sql -> {
            database.stream(sql, limits, sink);
            return sink;
        });
    }

    /** Has the database check the query without running it, and returns its estimate of the cost. */
    public double analyse(GuardedQuery query, Limits limits) {
        return run(query, sql -> database.analyse(sql, limits));
    }

    private <T> T run(GuardedQuery query, Function<String, T> statement) {
        try {
            return statement.apply(query.executableSql(attributes));
        } catch (DatabaseException exception) {
            throw new RejectedSqlException(ErrorDisclosure.of(
                    exception, query, view, snapshot.settings().shareWithModel()));
        }
    }
}
