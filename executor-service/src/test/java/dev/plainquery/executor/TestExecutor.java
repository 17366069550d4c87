package dev.plainquery.executor;

import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.access.Policy;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Caller;
import dev.plainquery.executor.access.GuardedDatabase;
import dev.plainquery.executor.access.GuardedDatabases;
import dev.plainquery.executor.catalog.CatalogStore;
import dev.plainquery.executor.checks.Reviewer;
import dev.plainquery.executor.connections.ConnectionSummaries;
import dev.plainquery.executor.connections.Connector;
import dev.plainquery.executor.connections.SettingsEdit;
import dev.plainquery.executor.connections.SettingsKeeper;
import dev.plainquery.executor.database.CredentialStore;
import dev.plainquery.executor.database.Databases;
import dev.plainquery.executor.descriptions.Describer;
import dev.plainquery.executor.documents.DocumentKeeper;
import dev.plainquery.executor.policies.Policies;
import dev.plainquery.executor.policies.PolicyRequest;
import dev.plainquery.executor.profiling.Profiler;
import dev.plainquery.executor.queries.Answering;
import dev.plainquery.executor.queries.CatchingUp;
import dev.plainquery.executor.queries.SqlWorker;
import dev.plainquery.executor.refresh.Refresher;
import dev.plainquery.executor.refresh.Upkeep;
import dev.plainquery.executor.reports.Reports;
import dev.plainquery.executor.values.ValueLookups;
import dev.plainquery.model.Models;
import dev.plainquery.runtime.http.RequestBodies;
import dev.plainquery.store.Store;
import dev.plainquery.store.connections.Snapshots;
import dev.plainquery.store.redis.Attributes;
import dev.plainquery.store.redis.Progress;
import dev.plainquery.store.redis.Redis;
import dev.plainquery.store.redis.Results;
import dev.plainquery.testing.TestDatabase;
import dev.plainquery.testing.TestServers;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/** One executor replica's parts, wired by hand, on a real store and Redis. */
public final class TestExecutor {
    public static final TestDatabase STORE_DATABASE = TestServers.newDatabase();
    public static final Store STORE = new Store(STORE_DATABASE.jdbcUrl());
    private static final Redis REDIS = new Redis(TestServers.redisUrl());

    public static final TestExecutor USUAL = new TestExecutor(FixedSettings.USUAL);

    public final Snapshots snapshots = new Snapshots(STORE);
    public final Attributes attributes = new Attributes(REDIS);
    public final Results results = new Results(REDIS, Duration.ofMinutes(10));
    public final CatalogStore catalogs = new CatalogStore(STORE, snapshots);
    public final ValueLookups values = new ValueLookups(STORE);
    public final ConnectionSummaries summaries = new ConnectionSummaries(STORE);
    public final CredentialStore credentials;
    public final Databases databases;
    public final GuardedDatabases guarded;
    public final Profiler profiler;
    public final Refresher refresher;
    public final Upkeep upkeep;
    public final Describer describer;
    public final Connector connector;
    public final Policies policies;
    public final SqlWorker worker;
    private final SettingsKeeper settingsKeeper;

    public TestExecutor(ExecutorSettings settings) {
        Progress progress = new Progress(REDIS);
        credentials = new CredentialStore(STORE, settings);
        databases = new Databases(credentials, settings);
        guarded = new GuardedDatabases(databases, attributes);
        profiler = new Profiler(STORE, snapshots, catalogs, databases);
        refresher = new Refresher(databases, catalogs, profiler, new DocumentKeeper(STORE, databases, catalogs));
        upkeep = new Upkeep(STORE, snapshots, databases, refresher, profiler, settings);
        describer = new Describer(catalogs, refresher);
        connector = new Connector(STORE, snapshots, credentials, databases, catalogs, refresher, describer);
        policies = new Policies(catalogs, databases, refresher);
        settingsKeeper = new SettingsKeeper(catalogs, refresher, guarded);
        Answering answering = new Answering(new Reports(new Models(null, null)), results, progress, settings);
        worker = new SqlWorker(
                snapshots,
                guarded,
                values,
                new CatchingUp(refresher, guarded),
                new Reviewer(),
                answering,
                progress,
                settings);
    }

    /** A replica with some settings changed, named in snake case. */
    public static TestExecutor with(Map<String, Object> changes) {
        ObjectMapper mapper = Json.MAPPER.copy().registerModule(new Jdk8Module());
        ObjectNode settings = mapper.valueToTree(FixedSettings.USUAL);
        return new TestExecutor(
                mapper.convertValue(settings.setAll(mapper.<ObjectNode>valueToTree(changes)), FixedSettings.class));
    }

    public Connector.Reply connect(TestDatabase database, Map<String, ?> changes) {
        Map<String, Object> request = new HashMap<>(database.connectRequest());
        request.putAll(changes);
        return connector.connect(Json.write(request).getBytes(StandardCharsets.UTF_8));
    }

    /** A new database, connected under its own name and profiled. */
    public TestDatabase connected(String setup) {
        TestDatabase database = TestServers.newDatabase(setup);
        connect(database, Map.of());
        awaitProfiled(database);
        return database;
    }

    public Snapshot awaitProfiled(TestDatabase database) {
        await().atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofMillis(25))
                .until(() -> isProfiled(database));
        return snapshot(database);
    }

    public boolean isProfiled(TestDatabase database) {
        return summaries.of(snapshot(database), Caller.LOCAL).orElseThrow().profiled();
    }

    public Snapshot snapshot(TestDatabase database) {
        return snapshots.current(database.name(), Caller.LOCAL);
    }

    public Table table(TestDatabase database, String label) {
        return snapshot(database).whole().catalog().labelled(label).orElseThrow();
    }

    public ConnectionSettings set(TestDatabase database, String json) {
        return settingsKeeper.edit(snapshot(database), new SettingsEdit(Json.read(json, ObjectNode.class)));
    }

    public Policy allow(TestDatabase database, String role, String policy) {
        return policies.save(
                snapshot(database),
                role,
                RequestBodies.read(policy.getBytes(StandardCharsets.UTF_8), PolicyRequest.class));
    }

    public Caller caller(String role, String attributesJson) {
        String reference = UUID.randomUUID().toString();
        attributes.save(reference, Json.read(attributesJson, ObjectNode.class));
        return new Caller("key:test", "test", null, role, reference);
    }

    public GuardedDatabase as(Caller caller, TestDatabase database) {
        return guarded.of(snapshot(database), caller);
    }

    /** Deletes every connection, so that no test leaves sessions open on the server. */
    public void disconnectAll() {
        snapshots.stamps().forEach(connector::delete);
    }

    public static String sessionsOn(TestDatabase database) {
        return "SELECT state FROM pg_stat_activity WHERE application_name = 'Plainquery' AND datname = '"
                + database.name() + "'";
    }
}
