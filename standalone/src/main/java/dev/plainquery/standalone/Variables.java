package dev.plainquery.standalone;

import java.util.Optional;

/** The environment, in which a variable that is blank counts as unset. */
final class Variables {
    private Variables() {}

    static Optional<String> find(String name) {
        return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isBlank());
    }

    static boolean isSet(String name) {
        return find(name).isPresent();
    }
}
