package dev.plainquery.catalog;

import dev.plainquery.catalog.access.Policy;
import dev.plainquery.catalog.access.View;
import dev.plainquery.events.query.Caller;
import dev.plainquery.events.query.ConnectionStamp;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** One version of everything that is known about a connection, bar its password and its lessons. */
public final class Snapshot {
    private final ConnectionStamp stamp;
    private final String databaseType;
    private final ConnectionSettings settings;
    private final Map<String, Policy> policies;
    private final View whole;
    private final Map<String, View> viewsByRole = new ConcurrentHashMap<>();

    public Snapshot(
            ConnectionStamp stamp,
            String databaseType,
            ConnectionSettings settings,
            Catalog catalog,
            Map<String, Policy> policies,
            List<GlossaryEntry> glossary) {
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

    /** A role with no policy sees nothing. */
    public View viewFor(Caller caller) {
        if (caller.isAdministrator()) {
            return whole;
        }
        Policy policy = policies.get(caller.role());
        return policy == null
                ? whole.restrictedBy(Policy.NOTHING)
                : viewsByRole.computeIfAbsent(caller.role(), role -> whole.restrictedBy(policy));
    }
}
