package dev.plainquery.gateway.redis;

import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.store.redis.Redis;
import java.util.Arrays;
import java.util.List;

/** A Lua script, which Redis runs as one atomic step. */
public final class RedisScript {
    private final String text;

    private RedisScript(String text) {
        this.text = text;
    }

    /** Reads the script that lies beside a class. */
    public static RedisScript named(Class<?> owner, String file) {
        return new RedisScript(DataFiles.text(owner, file));
    }

    public long number(Redis redis, List<String> keys, Object... arguments) {
        return (Long) run(redis, keys, arguments);
    }

    public List<String> texts(Redis redis, List<String> keys, Object... arguments) {
        return ((List<?>) run(redis, keys, arguments))
                .stream().map(String.class::cast).toList();
    }

    private Object run(Redis redis, List<String> keys, Object[] arguments) {
        return redis.client()
                .eval(text, keys, Arrays.stream(arguments).map(String::valueOf).toList());
    }
}
