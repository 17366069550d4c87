package dev.plainquery.catalog;

import dev.plainquery.catalog.access.OwnFields;
import dev.plainquery.catalog.access.Policy;
import dev.plainquery.catalog.access.View;
import dev.plainquery.events.query.Caller;
import dev.plainquery.events.query.ConnectionStamp;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** One version of everything that is known about a connection, bar its password and its lessons. */
public final class Snapshot {
    private static final int MOST_KEPT_VIEWS = 1000;

    private final ConnectionStamp stamp;
    private final String databaseType;
    private final ConnectionSettings settings;
    private final Map<String, Policy> policies;
    private final View whole;
    private final OwnFields.Finder ownFields;
    private final Map<String, RoleView> viewsByRole = new ConcurrentHashMap<>();
    private final Map<Map.Entry<String, OwnFields>, View> viewsByOwnFields = new ConcurrentHashMap<>();

    private record RoleView(View view, boolean filtersDocuments) {}

    public Snapshot(
            ConnectionStamp stamp,
            String databaseType,
            ConnectionSettings settings,
            Catalog catalog,
            Map<String, Policy> policies,
            List<GlossaryEntry> glossary) {
        this(stamp, databaseType, settings, catalog, policies, glossary, (connection, caller) -> OwnFields.NONE);
    }

    public Snapshot(
            ConnectionStamp stamp,
            String databaseType,
            ConnectionSettings settings,
            Catalog catalog,
            Map<String, Policy> policies,
            List<GlossaryEntry> glossary,
            OwnFields.Finder ownFields) {
        this.ownFields = ownFields;
        this.stamp = stamp;
        this.databaseType = databaseType;
        this.settings = settings;
        this.policies = Map.copyOf(policies);
        this.whole = View.unrestricted(catalog, glossary);
    }

    public ConnectionStamp stamp() {
        return stamp;
    }

    /** The API's {@code db_type}, which names the dialect. */
    public String databaseType() {
        return databaseType;
    }

    public ConnectionSettings settings() {
        return settings;
    }

    /** By role. */
    public Map<String, Policy> policies() {
        return policies;
    }

    /** Everything, whoever asks. What reaches a caller or their prompt comes from {@link #viewFor}. */
    public View whole() {
        return whole;
    }

    public boolean isOpenTo(Caller caller) {
        return caller.isAdministrator() || policies.containsKey(caller.role());
    }

    /** A role with no policy sees nothing. Where a policy filters documents, this may wait for the executor. */
    public View viewFor(Caller caller) {
        if (caller.isAdministrator()) {
            return whole;
        }
        RoleView role = roleView(caller.role());
        if (!role.filtersDocuments()) {
            return role.view();
        }
        if (viewsByOwnFields.size() > MOST_KEPT_VIEWS) {
            viewsByOwnFields.clear();
        }
        return viewsByOwnFields.computeIfAbsent(
                Map.entry(caller.role(), ownFields.find(stamp, caller)),
                key -> whole.restrictedBy(policies.getOrDefault(key.getKey(), Policy.NOTHING), key.getValue()));
    }

    /** What the role's callers see between them. It names JSON fields from everyone's rows, so no caller is shown it. */
    public View viewOfRole(String role) {
        return roleView(role).view();
    }

    private RoleView roleView(String role) {
        return policies.containsKey(role)
                ? viewsByRole.computeIfAbsent(role, name -> restrictedBy(policies.getOrDefault(name, Policy.NOTHING)))
                : restrictedBy(Policy.NOTHING);
    }

    private RoleView restrictedBy(Policy policy) {
        View view = whole.restrictedBy(policy);
        return new RoleView(
                view,
                view.catalog().tables().stream()
                        .anyMatch(table -> table.source() != null && view.filtersRows(table.name())));
    }
}
