package dev.plainquery.runtime;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.plainquery.events.json.Json;
import dev.plainquery.runtime.http.ServiceClient;
import dev.plainquery.store.Store;
import dev.plainquery.store.connections.Snapshots;
import dev.plainquery.store.redis.Attributes;
import dev.plainquery.store.redis.Progress;
import dev.plainquery.store.redis.Redis;
import dev.plainquery.store.redis.Results;
import dev.plainquery.store.redis.Signals;
import jakarta.enterprise.inject.Disposes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

/** Makes the plain classes of the store library injectable. */
@Singleton
final class SharedBeans {
    @Produces
    @Singleton
    ObjectMapper mapper() {
        return Json.MAPPER;
    }

    @Produces
    @Singleton
    Store store(RuntimeSettings settings) {
        return new Store(settings.storeUrl());
    }

    @Produces
    @Singleton
    Redis redis(RuntimeSettings settings) {
        return new Redis(settings.redisUrl());
    }

    @Produces
    @Singleton
    Snapshots snapshots(Store store, ServiceClient services) {
        return new Snapshots(store, new RemoteOwnFields(services));
    }

    @Produces
    @Singleton
    Progress progress(Redis redis) {
        return new Progress(redis);
    }

    @Produces
    @Singleton
    Results results(Redis redis, RuntimeSettings settings) {
        return new Results(redis, settings.resultLifetime());
    }

    @Produces
    @Singleton
    Attributes attributes(Redis redis) {
        return new Attributes(redis);
    }

    @Produces
    @Singleton
    Signals signals(Redis redis) {
        return new Signals(redis);
    }

    void close(@Disposes Signals signals) {
        signals.close();
    }

    void close(@Disposes Store store) {
        store.close();
    }

    void close(@Disposes Redis redis) {
        redis.close();
    }
}
