package dev.plainquery.store.redis;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.events.json.Json;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.params.SetParams;

/** Rows, on their way from an executor to a gateway. Each run has its own id, so SQL and rows cannot be mismatched. */
public final class Results {
    private static final String FIRST_LINE = """
            local value = redis.call('GET', KEYS[1])
            return value and string.sub(value, 1, string.find(value, '\\n', 1, true) - 1)
            """;

    private final Redis redis;
    private final Duration lifetime;

    /**
     * Everything in an answer that comes from the rows.
     *
     * @param dataTypes {@code scalar}, {@code array} or {@code object} for each column
     */
    public record Description(
            List<String> columns,
            Map<String, String> dataTypes,
            int rowCount,
            boolean truncated,
            String response,
            @Nullable JsonNode summary) {}

    /** The rows stay the JSON text that the executor wrote: an array of objects, never parsed on its way out. */
    public record Result(Description description, String rowsJson) {}

    public Results(Redis redis, Duration lifetime) {
        this.redis = redis;
        this.lifetime = lifetime;
    }

    /** Returns the result's id. */
    public String save(Result result) {
        String id = UUID.randomUUID().toString();
        // Compact JSON holds no line break, so the first one parts the two.
        String value = Json.write(result.description()) + "\n" + result.rowsJson();
        redis.client().set(key(id), value, SetParams.setParams().ex(lifetime.toSeconds()));
        return id;
    }

    /** Empty once the result has expired. */
    public Optional<Result> find(String id) {
        return Optional.ofNullable(redis.client().get(key(id))).map(value -> {
            int parting = value.indexOf('\n');
            return new Result(Json.read(value.substring(0, parting), Description.class), value.substring(parting + 1));
        });
    }

    /** As {@link #find}, without the rows, which may be megabytes. */
    public Optional<Description> describe(String id) {
        return Optional.ofNullable((String) redis.client().eval(FIRST_LINE, 1, key(id)))
                .map(line -> Json.read(line, Description.class));
    }

    private static String key(String id) {
        return "plainquery:result:" + id;
    }
}
