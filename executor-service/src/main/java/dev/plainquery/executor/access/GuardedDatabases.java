package dev.plainquery.executor.access;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.access.View;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Caller;
import dev.plainquery.executor.database.Databases;
import dev.plainquery.sql.guard.QueryGuard;
import dev.plainquery.store.redis.Attributes;
import jakarta.inject.Singleton;
import java.time.Duration;

/** Hands out databases as callers may use them. */
@Singleton
public final class GuardedDatabases {
    private static final int MOST_GUARDS = 500;

    private final Databases databases;
    private final Attributes attributes;
    /** By the identity of their view. A guard holds on to its view, so only expiry lets an old one go. */
    private final Cache<View, QueryGuard> guards = Caffeine.newBuilder()
            .weakKeys()
            .maximumSize(MOST_GUARDS)
            .expireAfterAccess(Duration.ofMinutes(1))
            .build();

    public GuardedDatabases(Databases databases, Attributes attributes) {
        this.databases = databases;
        this.attributes = attributes;
    }

    public GuardedDatabase of(Snapshot snapshot, Caller caller) {
        return of(snapshot, caller, snapshot.viewFor(caller));
    }

    /** With a view that is not the caller's own, for finding out what that should be. */
    public GuardedDatabase of(Snapshot snapshot, Caller caller, View view) {
        return new GuardedDatabase(
                snapshot,
                caller,
                view,
                guards.get(view, unused -> QueryGuard.of(snapshot, view)),
                view.restricted() ? attributes.of(caller) : Json.MAPPER.createObjectNode(),
                databases.of(snapshot));
    }
}
