package dev.plainquery.cli.process;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** What a command has of the process that it runs in. */
public record Surroundings(Map<String, String> variables, Terminal terminal, Cleanups cleanups) {

    /** Where an instance on this machine keeps its data. */
    public Path home() {
        return Path.of(variable("PLAINQUERY_HOME").orElse(System.getProperty("user.home") + "/.plainquery"));
    }

    /** A variable that is blank counts as unset. */
    public Optional<String> variable(String name) {
        return Optional.ofNullable(variables.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }
}
