package dev.plainquery.store.backup;

import dev.plainquery.events.json.Json;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.MigrationInfoService;
import org.flywaydb.core.api.MigrationVersion;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.transaction.TransactionIsolationLevel;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;
import org.postgresql.ds.PGSimpleDataSource;

/**
 * The store as a folder: a manifest and each table in COPY's text format. It names the migration that it was made
 * under, so that a later release can load it into that schema and migrate from there.
 */
public final class StoreBackup {
    private static final String MANIFEST = "manifest.json";
    private static final String STAGING_SCHEMA = "plainquery_restoring";

    /** Each table after those that it refers to. */
    private static final String TABLES = """
            WITH RECURSIVE depths (id, depth) AS (
                SELECT oid, 0 FROM pg_class
                WHERE relnamespace = current_schema()::regnamespace AND relkind = 'r' AND relname <> 'flyway_schema_history'
                UNION ALL
                SELECT conrelid, depth + 1 FROM depths JOIN pg_constraint ON confrelid = id AND conrelid <> id)
            SELECT relname FROM depths JOIN pg_class ON oid = id GROUP BY relname ORDER BY max(depth), relname
            """;

    private static final String SEQUENCE_RESETS = """
            SELECT format('SELECT setval(%L, max(%I)) FROM %I', counter, column_name, table_name)
            FROM information_schema.columns, pg_get_serial_sequence(format('%I.%I', table_schema, table_name), column_name) counter
            WHERE table_schema = current_schema() AND counter IS NOT NULL
            """;

    private final PGSimpleDataSource source = new PGSimpleDataSource();

    private record Manifest(String migration, Instant madeAt, Map<String, Long> rows) {}

    public StoreBackup(String jdbcUrl) {
        source.setUrl(jdbcUrl);
    }

    public boolean isEmpty() {
        return migrations().current() == null;
    }

    /** Whether the next start will change a schema that holds data. */
    public boolean awaitsMigration() {
        MigrationInfoService migrations = migrations();
        return migrations.current() != null && migrations.pending().length > 0;
    }

    private MigrationInfoService migrations() {
        return Flyway.configure().dataSource(source).load().info();
    }

    /** All tables are read at one instant, so the services may go on writing. */
    public void write(Path folder) throws IOException, SQLException {
        String migration = migrations().current().getVersion().getVersion();
        Map<String, Long> rows = new LinkedHashMap<>();
        try (Handle handle = Jdbi.open(source)) {
            handle.setTransactionIsolationLevel(TransactionIsolationLevel.REPEATABLE_READ);
            handle.begin();
            try {
                for (String table : handle.select(TABLES).mapTo(String.class).list()) {
                    try (OutputStream file =
                            new BufferedOutputStream(Files.newOutputStream(folder.resolve(table + ".tsv")))) {
                        rows.put(table, copier(handle).copyOut("COPY " + quoted(handle, table) + " TO STDOUT", file));
                    }
                }
            } finally {
                handle.rollback();
            }
        }
        Files.writeString(folder.resolve(MANIFEST), Json.write(new Manifest(migration, Instant.now(), rows)) + "\n");
    }

    /** Loads into a schema beside the live one and swaps the two, so that a restore that fails changes nothing. */
    public void restore(Path folder) throws IOException, SQLException {
        if (!Files.exists(folder.resolve(MANIFEST))) {
            throw new IOException("This is not a Plainquery backup: it has no " + MANIFEST + ".");
        }
        Manifest manifest = Json.read(Files.readString(folder.resolve(MANIFEST)), Manifest.class);
        MigrationVersion version = MigrationVersion.fromVersion(manifest.migration());
        if (Arrays.stream(migrations().all())
                .noneMatch(known ->
                        version.equals(known.getVersion()) && known.getState().isResolved())) {
            throw new IOException(
                    "The backup was made by a later release of Plainquery. Restore it with that release.");
        }
        try (Handle handle = Jdbi.open(source)) {
            String live = quoted(
                    handle,
                    handle.select("SELECT current_schema()").mapTo(String.class).one());
            handle.execute("DROP SCHEMA IF EXISTS " + STAGING_SCHEMA + " CASCADE");
            handle.execute("CREATE SCHEMA " + STAGING_SCHEMA);
            Flyway.configure()
                    .dataSource(source)
                    .schemas(STAGING_SCHEMA)
                    .target(version)
                    .load()
                    .migrate();
            handle.begin();
            try {
                handle.execute("SET LOCAL search_path = " + STAGING_SCHEMA);
                load(handle, folder, manifest);
                handle.execute("DROP SCHEMA " + live + " CASCADE");
                handle.execute("ALTER SCHEMA " + STAGING_SCHEMA + " RENAME TO " + live);
                handle.commit();
            } finally {
                handle.rollback();
            }
        }
    }

    private static void load(Handle handle, Path folder, Manifest manifest) throws IOException, SQLException {
        for (String table : handle.select(TABLES).mapTo(String.class).list()) {
            try (InputStream file = Files.newInputStream(folder.resolve(table + ".tsv"))) {
                long loaded = copier(handle).copyIn("COPY " + quoted(handle, table) + " FROM STDIN", file);
                if (!Objects.equals(manifest.rows().get(table), loaded)) {
                    throw new IOException("The backup is damaged: " + table + " has " + loaded + " rows, not "
                            + manifest.rows().get(table) + ".");
                }
            }
        }
        handle.select(SEQUENCE_RESETS).mapTo(String.class).list().forEach(handle::execute);
    }

    private static CopyManager copier(Handle handle) throws SQLException {
        return handle.getConnection().unwrap(PGConnection.class).getCopyAPI();
    }

    private static String quoted(Handle handle, String name) throws SQLException {
        return handle.getConnection().unwrap(PGConnection.class).escapeIdentifier(name);
    }
}
