package dev.plainquery.runtime;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.plainquery.catalog.access.OwnFields;
import dev.plainquery.events.query.Caller;
import dev.plainquery.events.query.ConnectionStamp;
import dev.plainquery.runtime.http.Service;
import dev.plainquery.runtime.http.ServiceClient;
import java.time.Duration;
import java.util.UUID;

/** Asks the executor which JSON fields a caller's rows hold, and remembers the answer for the next few questions. */
final class RemoteOwnFields implements OwnFields.Finder {
    private static final Duration LIFETIME = Duration.ofSeconds(15);
    private static final int MOST_KEPT = 10_000;

    private final ServiceClient services;
    private final Cache<Key, OwnFields> known = Caffeine.newBuilder()
            .expireAfterWrite(LIFETIME)
            .maximumSize(MOST_KEPT)
            .build();

    private record Key(UUID connection, long catalogVersion, String viewKey) {}

    RemoteOwnFields(ServiceClient services) {
        this.services = services;
    }

    /** The cache does not load it, since that would hold a lock, and pin a thread, for the length of the request. */
    @Override
    public OwnFields find(ConnectionStamp connection, Caller caller) {
        Key key = new Key(connection.id(), connection.catalogVersion(), caller.viewKey());
        OwnFields fields = known.getIfPresent(key);
        if (fields == null) {
            fields = services.post(Service.EXECUTOR, "/own-fields", caller, connection, OwnFields.class);
            known.put(key, fields);
        }
        return fields;
    }
}
