package dev.plainquery.store.lessons;

import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.access.View;
import dev.plainquery.events.query.Caller;
import org.jspecify.annotations.Nullable;

/**
 * Whom a lesson is for.
 *
 * @param view the view of the data that it was learned in, as {@link Caller#viewKey}
 * @param owner the one caller that it holds for; null for all who share the view
 */
public record Audience(
        String role,
        String view,
        @Nullable String owner,
        @Nullable String ownerName) {
    public static Audience sharedWith(Caller caller) {
        return new Audience(caller.role(), caller.viewKey(), null, null);
    }

    public static Audience only(Caller caller) {
        String name = caller.user() == null ? caller.name() : caller.user();
        return new Audience(caller.role(), caller.viewKey(), caller.owner(), name);
    }

    /** The audience of what is learned from this caller. */
    public static Audience taughtBy(Caller caller, View view) {
        return view.curates() ? sharedWith(caller) : only(caller);
    }

    public Audience shared() {
        return new Audience(role, view, null, null);
    }

    /** The tables and columns that this audience's role sees now. */
    public View viewIn(Snapshot snapshot) {
        return role.equals(Caller.ADMINISTRATOR_ROLE) ? snapshot.whole() : snapshot.viewOfRole(role);
    }
}
