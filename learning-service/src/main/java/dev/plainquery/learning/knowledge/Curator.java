package dev.plainquery.learning.knowledge;

import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.access.View;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.query.Caller;
import dev.plainquery.store.connections.Snapshots;
import dev.plainquery.store.lessons.StoredLesson;
import java.util.UUID;

/** A caller who may edit one connection's knowledge. */
public record Curator(Caller caller, Snapshot snapshot, View view) {
    public static Curator of(Snapshots snapshots, String connection, Caller caller) {
        Snapshot snapshot = snapshots.current(connection, caller);
        View view = snapshot.viewFor(caller);
        if (!view.curates()) {
            throw new FailureException(
                    ErrorCode.FORBIDDEN,
                    "This role may not read or edit the connection's knowledge.",
                    "An administrator can set \"curates\" in the role's policy.");
        }
        return new Curator(caller, snapshot, view);
    }

    UUID connectionId() {
        return snapshot.stamp().id();
    }

    /** An administrator curates every view; anyone else their own, as far as it still has what a lesson names. */
    boolean sees(StoredLesson lesson) {
        return caller.isAdministrator()
                || (lesson.audience().view().equals(caller.viewKey())
                        && lesson.needs().metBy(view));
    }

    boolean isRetired(StoredLesson lesson) {
        String role = lesson.audience().role();
        boolean hasAccess =
                role.equals(Caller.ADMINISTRATOR_ROLE) || snapshot.policies().containsKey(role);
        return !hasAccess || !lesson.needs().metBy(lesson.audience().viewIn(snapshot));
    }
}
