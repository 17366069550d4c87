package dev.plainquery.executor.database;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.events.errors.SqlErrorKind;
import dev.plainquery.sql.dialect.engine.DatabaseError;
import dev.plainquery.sql.dialect.engine.ResultColumn;
import dev.plainquery.sql.dialect.engine.RowSink;
import java.util.List;

/** Keeps the time limit over a streamed result, for which the database's own timeout starts again with each batch. */
final class TimedSink implements RowSink {
    private final RowSink sink;
    private final Cancellation cancellation;
    private final long deadline;

    TimedSink(RowSink sink, Limits limits) {
        this.sink = sink;
        this.cancellation = limits.cancellation();
        this.deadline = System.nanoTime() + limits.time().toNanos();
    }

    static DatabaseException stopped() {
        return new DatabaseException(
                DatabaseError.of(SqlErrorKind.TIMEOUT, "The query ran out of time or was cancelled."));
    }

    @Override
    public void begin(List<ResultColumn> columns) {
        sink.begin(columns);
    }

    @Override
    public boolean accept(List<JsonNode> row) {
        if (System.nanoTime() - deadline > 0 || cancellation.isRequested()) {
            throw stopped();
        }
        return sink.accept(row);
    }
}
