package dev.plainquery.sql.dialect;

import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.Collectors;

/** The dialects on the class path. A new one registers itself as a {@link Dialect} service. */
public final class Dialects {
    private static final List<Dialect> ALL = ServiceLoader.load(Dialect.class, Dialect.class.getClassLoader()).stream()
            .map(ServiceLoader.Provider::get)
            .toList();

    private Dialects() {}

    public static List<Dialect> all() {
        return ALL;
    }

    public static Dialect of(String type) {
        return ALL.stream()
                .filter(dialect -> dialect.type().equals(type))
                .findFirst()
                .orElseThrow(() -> new FailureException(
                        ErrorCode.INVALID_REQUEST,
                        "db_type \"" + type + "\" is not supported.",
                        "Use one of: " + ALL.stream().map(Dialect::type).collect(Collectors.joining(", ")) + "."));
    }
}
