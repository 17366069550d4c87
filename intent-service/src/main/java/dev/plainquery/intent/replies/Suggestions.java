package dev.plainquery.intent.replies;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.events.query.Query;
import dev.plainquery.model.remote.TimeLimit;
import dev.plainquery.runtime.http.Service;
import dev.plainquery.runtime.http.ServiceClient;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.jboss.logging.Logger;

/** Fetches a few questions that sqlgen knows it can answer. A reply does without them rather than wait. */
public final class Suggestions {

    private static final Logger LOG = Logger.getLogger(Suggestions.class);
    private static final int MOST = 3;
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(3);

    private final ServiceClient services;

    public Suggestions(ServiceClient services) {
        this.services = services;
    }

    public List<String> forCallerOf(Query query) {
        try {
            return TimeLimit.call(LONGEST_WAIT, () -> fetch(query));
        } catch (ExecutionException | TimeoutException unavailable) {
            LOG.warnf("Query %s is answered without suggestions, which sqlgen did not give", query.id());
            return List.of();
        }
    }

    private List<String> fetch(Query query) {
        String path = "/connections/" + ServiceClient.segment(query.connection().name()) + "/suggestions";
        return services.get(Service.SQLGEN, path, query.caller(), JsonNode.class)
                .path("suggestions")
                .valueStream()
                .limit(MOST)
                .map(JsonNode::asText)
                .toList();
    }
}
