package dev.plainquery.executor.documents;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.events.query.Caller;
import dev.plainquery.executor.TestExecutor;
import dev.plainquery.executor.access.GuardedDatabase;
import dev.plainquery.executor.database.Limits;
import dev.plainquery.testing.TestDatabase;
import dev.plainquery.testing.TestServers;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A new database, connected and profiled, and disconnected again when closed. */
public record Connected(TestDatabase database, Snapshot snapshot) implements AutoCloseable {
    private static final TestExecutor EXECUTOR = TestExecutor.USUAL;

    public static Connected to(String setup) {
        return to(setup, Map.of());
    }

    static Connected to(String setup, Map<String, ?> settings) {
        TestDatabase database = TestServers.newDatabase(setup);
        EXECUTOR.connect(database, settings);
        return new Connected(database, EXECUTOR.awaitProfiled(database));
    }

    public static JsonNode cases(Class<?> test, String file) throws IOException {
        return new TomlMapper().readTree(DataFiles.text(test, file));
    }

    public static Limits limits(int mostRows) {
        return Limits.of(mostRows, Duration.ofMinutes(1));
    }

    public GuardedDatabase asAdministrator() {
        return EXECUTOR.guarded.of(snapshot, Caller.LOCAL);
    }

    /** The rows as sorted text, with numbers equal whatever their scale. */
    public List<String> rows(String sql) {
        return rows(asAdministrator(), sql);
    }

    static List<String> rows(GuardedDatabase database, String sql) {
        return database.read(sql, limits(100_000)).values().stream()
                .map(row -> row.stream()
                        .map(cell -> cell.isNumber()
                                ? cell.decimalValue().stripTrailingZeros().toPlainString()
                                : cell.toString())
                        .collect(Collectors.joining(", ")))
                .sorted()
                .toList();
    }

    @Override
    public void close() {
        EXECUTOR.connector.delete(snapshot.stamp());
    }
}
