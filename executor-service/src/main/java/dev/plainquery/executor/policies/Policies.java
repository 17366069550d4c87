package dev.plainquery.executor.policies;

import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.access.Policy;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Caller;
import dev.plainquery.executor.catalog.CatalogStore;
import dev.plainquery.executor.database.Databases;
import dev.plainquery.executor.refresh.Refresher;
import jakarta.inject.Singleton;
import java.util.regex.Pattern;

/** Saves and removes policies. Each change moves the catalog's version, so it holds for the next question everywhere. */
@Singleton
public final class Policies {
    private static final Pattern ROLE = Pattern.compile("[^\\p{Cc}/]{1,200}");

    private final CatalogStore catalogs;
    private final Databases databases;
    private final Refresher refresher;

    public Policies(CatalogStore catalogs, Databases databases, Refresher refresher) {
        this.catalogs = catalogs;
        this.databases = databases;
        this.refresher = refresher;
    }

    public Policy save(Snapshot known, String role, PolicyRequest request) {
        if (role.equals(Caller.ADMINISTRATOR_ROLE) || !ROLE.matcher(role).matches()) {
            throw new FailureException(
                    ErrorCode.INVALID_REQUEST,
                    "A policy's role must be a name of up to 200 characters, other than admin, which sees everything.");
        }
        // The policy is checked against the columns that the database has now, not those of the last refresh.
        Snapshot snapshot = refresher.refresh(known, Refresher.Resampling.CHANGED);
        Policy policy = new PolicyCheck(snapshot, databases.of(snapshot)).checked(request);
        catalogs.change(snapshot.stamp(), change -> {
            change.handle().execute("""
                    INSERT INTO policies (connection_id, role, definition) VALUES (?, ?, ?)
                    ON CONFLICT (connection_id, role) DO UPDATE SET definition = excluded.definition""", change.connectionId(), role, Json.write(policy));
            change.announce();
        });
        return policy;
    }

    public void delete(Snapshot snapshot, String role) {
        of(snapshot, role);
        catalogs.change(snapshot.stamp(), change -> {
            change.handle()
                    .execute("DELETE FROM policies WHERE connection_id = ? AND role = ?", change.connectionId(), role);
            change.announce();
        });
    }

    static Policy of(Snapshot snapshot, String role) {
        Policy policy = snapshot.policies().get(role);
        if (policy == null) {
            throw new FailureException(
                    ErrorCode.NOT_FOUND, "The role \"" + role + "\" has no policy on this connection.");
        }
        return policy;
    }
}
