package dev.plainquery.executor.documents;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.words.WordLists;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Caller;
import dev.plainquery.executor.ExecutorSettings;
import dev.plainquery.executor.FixedSettings;
import dev.plainquery.executor.access.GuardedDatabase;
import dev.plainquery.executor.access.GuardedDatabases;
import dev.plainquery.executor.catalog.CatalogStore;
import dev.plainquery.executor.catalog.StructureMerge;
import dev.plainquery.executor.database.CredentialStore;
import dev.plainquery.executor.database.Credentials;
import dev.plainquery.executor.database.Databases;
import dev.plainquery.executor.database.Limits;
import dev.plainquery.sql.dialect.engine.Address;
import dev.plainquery.sql.dialect.engine.Login;
import dev.plainquery.store.Store;
import dev.plainquery.store.connections.Snapshots;
import dev.plainquery.store.redis.Attributes;
import dev.plainquery.store.redis.Redis;
import dev.plainquery.testing.TestDatabase;
import dev.plainquery.testing.TestServers;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A new database, connected as the executor would connect it. */
public record Connected(TestDatabase database, Snapshot snapshot) implements AutoCloseable {
    private static final ExecutorSettings SETTINGS = FixedSettings.USUAL;
    private static final Store STORE = new Store(TestServers.newDatabase().jdbcUrl());
    private static final Snapshots SNAPSHOTS = new Snapshots(STORE);
    private static final CredentialStore CREDENTIALS = new CredentialStore(STORE, SETTINGS);
    private static final Databases DATABASES = new Databases(CREDENTIALS, SETTINGS);
    private static final CatalogStore CATALOGS = new CatalogStore(STORE, SNAPSHOTS);
    private static final GuardedDatabases GUARDED =
            new GuardedDatabases(DATABASES, new Attributes(new Redis(TestServers.redisUrl())));
    private static final DocumentKeeper KEEPER = new DocumentKeeper(STORE, DATABASES, CATALOGS);

    public static Connected to(String setup) {
        return to(setup, null);
    }

    /** Nothing is profiled, so the catalog stays as discovery left it. */
    static Connected to(String setup, @Nullable String registry) {
        TestDatabase database = TestServers.newDatabase(setup);
        Credentials credentials = new Credentials(
                "postgres",
                new Address(
                        database.host(),
                        database.port(),
                        null,
                        database.name(),
                        database.user(),
                        List.of(),
                        Address.TlsMode.DISABLE,
                        null),
                database.password());
        ObjectNode settings = Json.MAPPER.valueToTree(ConnectionSettings.DEFAULTS);
        Snapshot empty = CATALOGS.change(
                database.name(),
                handle -> CREDENTIALS.save(handle, database.name(), credentials, new Login("public", true)),
                change -> change.putSettings(
                        Json.read(settings.put("field_registry", registry).toString(), ConnectionSettings.class)));
        Set<TableName> relations = DATABASES.of(empty).relations();
        List<Table> tables = DATABASES.of(empty).describe(relations);
        Snapshot described =
                CATALOGS.change(empty.stamp(), change -> new StructureMerge(change, relations).merge(tables));
        return new Connected(database, KEEPER.rediscover(described, name -> true));
    }

    public static JsonNode cases(Class<?> test, String file) throws IOException {
        return new TomlMapper().readTree(WordLists.text(test, file));
    }

    public static Limits limits(int mostRows) {
        return Limits.of(mostRows, Duration.ofMinutes(1));
    }

    public GuardedDatabase asAdministrator() {
        return GUARDED.of(snapshot, Caller.LOCAL);
    }

    /** The rows as sorted text, with numbers equal whatever their scale. */
    public List<String> rows(String sql) {
        return asAdministrator().read(sql, limits(100_000)).values().stream()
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
        DATABASES.close(snapshot.stamp().id());
    }
}
