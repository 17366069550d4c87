package dev.plainquery.executor.connections;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.access.View;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Caller;
import dev.plainquery.sql.dialect.engine.Address;
import dev.plainquery.store.Store;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells a caller about a connection: an administrator everything but its password, and others what they may ask. */
@Singleton
public final class ConnectionSummaries {
    private final Store store;

    /** @param profiled false while values are still being read */
    public record Summary(
            String name,
            String dbType,
            int tableCount,
            boolean profiled,
            boolean curates,
            @JsonUnwrapped @Nullable Details details) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Details(
            String dbHost,
            @Nullable Integer dbPort,
            @Nullable String dbInstance,
            String dbName,
            String dbUser,
            List<String> schemas,
            Address.TlsMode tlsMode,
            @Nullable String tlsCa,
            boolean canWrite,
            Profiling profiling,
            ConnectionSettings settings) {}

    public record Profiling(int tablesDone, int tablesInAll) {}

    public ConnectionSummaries(Store store) {
        this.store = store;
    }

    /** Empty when the connection has just been deleted. */
    public Optional<Summary> of(Snapshot snapshot, Caller caller) {
        View view = snapshot.viewFor(caller);
        int tables = (int) view.catalog().tables().stream()
                .filter(table -> table.source() == null)
                .count();
        return store.jdbi()
                .withHandle(handle -> handle.select("""
                        SELECT address, can_write, count(ticket) AS queued, count(ticket) FILTER (WHERE NOT sampled) AS unsampled
                        FROM connections LEFT JOIN profile_queue ON connection_id = id WHERE id = ? GROUP BY id""", snapshot.stamp().id())
                        .map((row, context) -> {
                            Address address = Json.read(row.getString("address"), Address.class);
                            Details details = new Details(
                                    address.host(),
                                    address.port(),
                                    address.instance(),
                                    address.database(),
                                    address.user(),
                                    address.schemas(),
                                    address.tls(),
                                    address.authority(),
                                    row.getBoolean("can_write"),
                                    new Profiling(Math.max(0, tables - row.getInt("unsampled")), tables),
                                    snapshot.settings());
                            return new Summary(
                                    snapshot.stamp().name(),
                                    snapshot.databaseType(),
                                    tables,
                                    row.getInt("queued") == 0,
                                    view.curates(),
                                    caller.isAdministrator() ? details : null);
                        })
                        .findOne());
    }
}
