package dev.plainquery.sql.dialect.postgres;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A result's rows as the server's texts, in batches that grow for as long as they are sure to fit the driver's buffer. */
final class PostgresBatches {
    private static final int LARGEST_BATCH = 4096;
    /** Later rows may be this many times larger than any so far, and their batch still fits the buffer. */
    private static final int HEADROOM = 8;

    private final ResultSet result;
    private final int columns;
    private final long bufferBytes;
    private long rowsRead;
    private long largestRow = 1;

    PostgresBatches(ResultSet result, int columns, long bufferBytes) {
        this.result = result;
        this.columns = columns;
        this.bufferBytes = bufferBytes;
    }

    /** Hands over rows until they end or one is refused. */
    void forEach(Predicate<@Nullable String[]> taker) throws SQLException {
        List<@Nullable String[]> batch = next();
        while (!batch.isEmpty() && batch.stream().allMatch(taker)) {
            batch = next();
        }
    }

    /** The same, with the server working on each batch while the one before is handed over. */
    void forEachReadingAhead(Predicate<@Nullable String[]> taker) throws SQLException {
        // Closing waits for the batch on its way, so the connection is never left in use.
        try (ExecutorService reader = Executors.newVirtualThreadPerTaskExecutor()) {
            List<@Nullable String[]> batch = next();
            while (!batch.isEmpty()) {
                Future<List<@Nullable String[]>> ahead = reader.submit(this::next);
                batch = batch.stream().allMatch(taker) ? ahead.get() : List.of();
            }
        } catch (ExecutionException failure) {
            throw failure.getCause() instanceof SQLException reported ? reported : new SQLException(failure.getCause());
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
            throw new SQLException(interruption);
        }
    }

    private List<@Nullable String[]> next() throws SQLException {
        int size = Math.clamp(Math.min(rowsRead, bufferBytes / HEADROOM / largestRow), 1, LARGEST_BATCH);
        result.setFetchSize(size);
        List<@Nullable String[]> batch = new ArrayList<>(size);
        while (batch.size() < size && result.next()) {
            batch.add(row());
        }
        rowsRead += batch.size();
        return batch;
    }

    private @Nullable String[] row() throws SQLException {
        @Nullable String[] texts = new String[columns];
        long length = 0;
        for (int column = 0; column < columns; column++) {
            String text = result.getString(column + 1);
            texts[column] = text;
            length += text == null ? 0 : text.length();
        }
        largestRow = Math.max(largestRow, length);
        return texts;
    }
}
