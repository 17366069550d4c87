package dev.plainquery.store.redis;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Caller;
import redis.clients.jedis.params.SetParams;

/** Callers' attributes, which events refer to and never carry. */
public final class Attributes {
    private final Redis redis;

    public Attributes(Redis redis) {
        this.redis = redis;
    }

    public void save(String reference, ObjectNode attributes) {
        redis.client()
                .set(
                        key(reference),
                        Json.write(attributes),
                        SetParams.setParams().ex(Redis.QUERY_LIFETIME.toSeconds()));
    }

    /** Attributes that Redis has lost refuse the query: running without them could show the wrong rows. */
    public ObjectNode of(Caller caller) {
        if (caller.attributesReference() == null) {
            return Json.MAPPER.createObjectNode();
        }
        String json = redis.client().get(key(caller.attributesReference()));
        if (json == null) {
            throw new FailureException(
                    ErrorCode.MISSING_ATTRIBUTE, "The caller's attributes have expired.", "Ask the question again.");
        }
        return Json.read(json, ObjectNode.class);
    }

    private static String key(String reference) {
        return "plainquery:attributes:" + reference;
    }
}
