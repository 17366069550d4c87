package dev.plainquery.executor;

import dev.plainquery.catalog.Snapshot;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.query.Caller;
import dev.plainquery.store.connections.Snapshots;

/** Who may manage what. */
public final class Rights {
    private Rights() {}

    public static void requireAdministrator(Caller caller) {
        if (!caller.isAdministrator()) {
            throw new FailureException(ErrorCode.FORBIDDEN, "Only an administrator may do this.");
        }
    }

    /** The refusal comes first, so that it does not tell which connections exist. */
    public static Snapshot administered(Snapshots snapshots, String connection, Caller caller) {
        requireAdministrator(caller);
        return snapshots.current(connection, caller);
    }

    public static Snapshot curated(Snapshots snapshots, String connection, Caller caller) {
        Snapshot snapshot = snapshots.current(connection, caller);
        if (!snapshot.viewFor(caller).curates()) {
            throw new FailureException(
                    ErrorCode.FORBIDDEN, "Only an administrator or a role that curates this connection may do this.");
        }
        return snapshot;
    }
}
