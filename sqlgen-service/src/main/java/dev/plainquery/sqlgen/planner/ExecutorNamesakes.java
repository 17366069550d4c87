package dev.plainquery.sqlgen.planner;

import dev.plainquery.events.query.Query;
import dev.plainquery.events.requests.NamesakeLookup;
import dev.plainquery.runtime.http.Service;
import dev.plainquery.runtime.http.ServiceClient;
import jakarta.inject.Singleton;

/** Only the executor reaches a user's database. */
@Singleton
final class ExecutorNamesakes implements NamesakeFinder {
    private final ServiceClient services;

    ExecutorNamesakes(ServiceClient services) {
        this.services = services;
    }

    @Override
    public NamesakeLookup.Found find(Query query, NamesakeLookup lookup) {
        String path = "/connections/" + ServiceClient.segment(query.connection().name()) + "/namesakes";
        return services.post(Service.EXECUTOR, path, query.caller(), lookup, NamesakeLookup.Found.class);
    }
}
