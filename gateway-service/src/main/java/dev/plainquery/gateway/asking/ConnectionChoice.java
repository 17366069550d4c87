package dev.plainquery.gateway.asking;

import dev.plainquery.catalog.Snapshot;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.query.Caller;
import dev.plainquery.events.query.ConnectionStamp;
import dev.plainquery.events.query.Query;
import dev.plainquery.gateway.http.Fields;
import dev.plainquery.store.Store;
import dev.plainquery.store.connections.Snapshots;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Which database a question is for. */
@Singleton
public final class ConnectionChoice {
    private final Store store;
    private final Snapshots snapshots;

    public ConnectionChoice(Store store, Snapshots snapshots) {
        this.store = store;
        this.snapshots = snapshots;
    }

    /** The one named, else the one that this caller connected last, else the only one open to them. */
    public Snapshot choose(@Nullable String named, Caller caller) {
        if (named != null) {
            return snapshots.current(Fields.name("connection", named), caller);
        }
        List<ConnectionStamp> open = snapshots.stamps().stream()
                .filter(stamp ->
                        caller.isAdministrator() || snapshots.atLeast(stamp).isOpenTo(caller))
                .toList();
        if (open.isEmpty()) {
            throw new FailureException(
                    ErrorCode.NOT_FOUND,
                    "There is no connection to ask.",
                    caller.isAdministrator()
                            ? "POST /database/connect adds one."
                            : "An administrator must give your role a policy on one.");
        }
        return snapshots.atLeast(open.size() == 1 ? open.getFirst() : connectedLast(open, caller));
    }

    /** The connection that a query began on, as it stands now. One that was deleted and made again is another. */
    public Snapshot stillOf(Query query, Caller caller) {
        Snapshot snapshot = snapshots.current(query.connection().name(), caller);
        if (!snapshot.stamp().id().equals(query.connection().id())) {
            throw new FailureException(
                    ErrorCode.CONFLICT, "The connection of this query has been deleted since.", "Ask again.");
        }
        return snapshot;
    }

    public void remember(Caller caller, String connection) {
        store.jdbi().useHandle(handle -> handle.execute("""
                INSERT INTO last_connections SELECT ?, id FROM connections WHERE name = ?
                ON CONFLICT (principal) DO UPDATE SET connection_id = excluded.connection_id
                """, caller.principal(), connection));
    }

    private ConnectionStamp connectedLast(List<ConnectionStamp> open, Caller caller) {
        Optional<UUID> last = store.jdbi()
                .withHandle(handle -> handle.select(
                                "SELECT connection_id FROM last_connections WHERE principal = ?", caller.principal())
                        .mapTo(UUID.class)
                        .findOne());
        return open.stream()
                .filter(stamp -> last.equals(Optional.of(stamp.id())))
                .findFirst()
                .orElseThrow(() -> new FailureException(
                        ErrorCode.INVALID_REQUEST,
                        "There are several connections, and the request names none.",
                        "Send \"connection\": one of "
                                + open.stream().map(ConnectionStamp::name).collect(Collectors.joining(", ")) + "."));
    }
}
