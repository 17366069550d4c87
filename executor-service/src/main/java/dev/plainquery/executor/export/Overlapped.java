package dev.plainquery.executor.export;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.sql.dialect.engine.Cells;
import dev.plainquery.sql.dialect.engine.ResultColumn;
import dev.plainquery.sql.dialect.engine.RowSink;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Writes one batch of rows on another thread while the next is fetched. No more than those two are ever held. */
final class Overlapped implements RowSink, AutoCloseable {
    private static final int BATCH_CHARACTERS = 1 << 20;
    private static final int CHARACTERS_FOR_A_CELL = 24;

    private final RowSink writer;
    private final ExecutorService thread = Executors.newVirtualThreadPerTaskExecutor();
    private CompletableFuture<Void> writing = CompletableFuture.completedFuture(null);
    private List<List<JsonNode>> batch = new ArrayList<>();
    private long characters;

    /** The writer takes every row, or throws. */
    Overlapped(RowSink writer) {
        this.writer = writer;
    }

    @Override
    public void begin(List<ResultColumn> columns) {
        writer.begin(columns);
    }

    @Override
    public boolean accept(List<JsonNode> row) {
        batch.add(row);
        for (JsonNode cell : row) {
            characters += CHARACTERS_FOR_A_CELL
                    + (cell.isNumber() || cell.isNull() ? 0 : Cells.text(cell).length());
        }
        if (characters >= BATCH_CHARACTERS) {
            handOver();
        }
        return true;
    }

    /** Returns once the writer has had every row. */
    void drain() {
        handOver();
        awaitWriter();
    }

    private void handOver() {
        awaitWriter();
        List<List<JsonNode>> rows = batch;
        writing = CompletableFuture.runAsync(() -> rows.forEach(writer::accept), thread);
        batch = new ArrayList<>(rows.size());
        characters = 0;
    }

    private void awaitWriter() {
        try {
            writing.join();
        } catch (CompletionException failure) {
            throw failure.getCause() instanceof RuntimeException cause ? cause : failure;
        }
    }

    /** Waits for the writer, so that nothing is written after a failure has been reported. */
    @Override
    public void close() {
        thread.close();
    }
}
