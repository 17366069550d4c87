package dev.plainquery.store.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plainquery.store.Store;
import dev.plainquery.testing.TestDatabase;
import dev.plainquery.testing.TestServers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreBackupTest {
    private static final String CONNECTIONS = "SELECT name, role FROM connections JOIN policies ON connection_id = id";

    @TempDir
    Path folder;

    /** A store as the first migration leaves it, which is how an earlier release's looks to a later one. */
    private static TestDatabase earlyStoreWith(String connection) {
        TestDatabase store = TestServers.newDatabase();
        Flyway.configure()
                .dataSource(store.jdbcUrl(), null, null)
                .target("1")
                .load()
                .migrate();
        store.run("""
                INSERT INTO connections (id, name, database_type, default_schema, address, sealed_password, settings, catalog_version)
                VALUES (gen_random_uuid(), '%s', 'postgres', 'public', '{}', '', '{}', 1);
                INSERT INTO policies (connection_id, role, definition) SELECT id, 'seller', '{}' FROM connections
                """.formatted(connection));
        return store;
    }

    @Test
    void aBackupOfAnEarlierSchemaReplacesTheStoreAndIsThenMigrated() throws Exception {
        new StoreBackup(earlyStoreWith("tab\there, Zürich").jdbcUrl()).write(folder);
        TestDatabase target = earlyStoreWith("replaced");
        StoreBackup backup = new StoreBackup(target.jdbcUrl());

        backup.restore(folder);

        assertThat(backup.awaitsMigration()).isTrue();
        new Store(target.jdbcUrl()).close();
        assertThat(backup.awaitsMigration()).isFalse();
        assertThat(target.rows(CONNECTIONS)).containsExactly(List.of("tab\there, Zürich", "seller"));
    }

    @Test
    void aDamagedBackupChangesNothing() throws Exception {
        TestDatabase store = earlyStoreWith("kept");
        StoreBackup backup = new StoreBackup(store.jdbcUrl());
        backup.write(folder);
        Files.writeString(folder.resolve("policies.tsv"), "");

        assertThatThrownBy(() -> backup.restore(folder)).hasMessageContaining("policies has 0 rows, not 1");
        assertThat(store.rows(CONNECTIONS)).containsExactly(List.of("kept", "seller"));
    }

    @Test
    void aBackupFromALaterReleaseIsRefused() throws Exception {
        Files.writeString(folder.resolve("manifest.json"), "{\"migration\": \"9999\", \"rows\": {}}");

        assertThatThrownBy(() -> new StoreBackup(TestServers.newDatabase().jdbcUrl()).restore(folder))
                .hasMessageContaining("later release");
    }
}
