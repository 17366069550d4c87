package dev.plainquery.executor.export;

import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.query.Warning;
import dev.plainquery.events.requests.Export;
import dev.plainquery.executor.ExecutorSettings;
import dev.plainquery.executor.access.AccessWarnings;
import dev.plainquery.executor.access.GuardedDatabase;
import dev.plainquery.executor.database.Limits;
import dev.plainquery.sql.guard.GuardedQuery;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.dhatim.fastexcel.Worksheet;

/** Runs a query again under the caller's current policy, and writes all of its rows as they come. */
@Singleton
public final class Exporter {
    private final ExecutorSettings settings;
    private final Map<UUID, Integer> running = new ConcurrentHashMap<>();

    public Exporter(ExecutorSettings settings) {
        this.settings = settings;
    }

    /**
     * @param destination is told the warnings, and gives the stream to write to
     * @throws IOException or any other exception, when what has been written is not the whole result
     */
    public void export(GuardedDatabase database, Export request, Function<List<Warning>, OutputStream> destination)
            throws IOException {
        GuardedQuery query = database.guard().check(request.sql(), false);
        List<Warning> warnings = Stream.concat(
                        request.warnings().stream().filter(warning -> warning.code() != Warning.Code.RESTRICTED_VIEW),
                        AccessWarnings.of(query).stream())
                .toList();
        UUID connection = database.snapshot().stamp().id();
        try {
            // An export holds its session for long, so most of them are kept for questions.
            if (running.merge(connection, 1, Integer::sum) > Math.max(1, settings.databaseSessions() / 3)) {
                throw new FailureException(
                        ErrorCode.OVERLOADED, "This database is busy with other exports.", "Try again shortly.");
            }
            OutputStream out = destination.apply(warnings);
            ExportWriter writer =
                    switch (request.format()) {
                        case CSV -> new CsvWriter(out);
                        case XLSX -> new XlsxWriter(out, warnings, Worksheet.MAX_ROWS);
                    };
            database.stream(query, Limits.of(Long.MAX_VALUE, settings.exportTimeout()), writer);
            writer.finish();
        } finally {
            running.compute(connection, (id, count) -> count == null || count == 1 ? null : count - 1);
        }
    }
}
