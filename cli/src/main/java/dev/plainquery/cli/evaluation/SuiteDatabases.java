package dev.plainquery.cli.evaluation;

import dev.plainquery.cli.process.Cleanups;
import dev.plainquery.cli.process.CommandFailure;
import dev.plainquery.cli.process.Surroundings;
import dev.plainquery.cli.server.Client;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.UUID;

/** Loads and connects a suite's databases, one at a time, and removes each when the next is needed. */
final class SuiteDatabases {

    private static final Duration POLL = Duration.ofMillis(100);
    private static final Duration LONGEST_PROFILING = Duration.ofMinutes(10);

    private final Path suite;
    private final Postgres postgres;
    private final Client client;
    private final Surroundings surroundings;
    private final Deque<Cleanups.Step> removals = new ArrayDeque<>();
    private String loaded = "";
    private String connection = "";

    SuiteDatabases(Path suite, Postgres postgres, Client client, Surroundings surroundings) {
        this.suite = suite;
        this.postgres = postgres;
        this.client = client;
        this.surroundings = surroundings;
    }

    /** The name of the connection to it. */
    String connectionTo(String database) throws IOException, InterruptedException {
        if (!database.equals(loaded)) {
            while (!removals.isEmpty()) {
                removals.pop().runNow();
            }
            connection = load(database);
            loaded = database;
        }
        return connection;
    }

    /** Under a new name, so that none of the user's databases or connections can be replaced. */
    private String load(String database) throws IOException, InterruptedException {
        surroundings.terminal().note("Loading " + database);
        String script = Files.readString(suite.resolve("databases").resolve(database + ".sql"));
        String name = "plainquery_eval_" + UUID.randomUUID().toString().replace("-", "");
        postgres.run("postgres", "CREATE DATABASE " + name + " TEMPLATE template0 ENCODING 'UTF8'");
        removals.push(
                surroundings.cleanups().add(() -> postgres.run("postgres", "DROP DATABASE " + name + " WITH (FORCE)")));
        postgres.run(name, script);
        postgres.run(name, "ANALYZE");
        client.post("/database/connect", postgres.connectRequest(name));
        removals.push(surroundings.cleanups().add(() -> client.delete(Client.connectionPath(name))));
        Path catalog = suite.resolve("catalogs").resolve(database + ".csv");
        if (Files.exists(catalog)) {
            client.putCatalog(name, Files.readAllBytes(catalog));
        }
        Instant limit = Instant.now().plus(LONGEST_PROFILING);
        while (!client.get(Client.connectionPath(name)).path("profiled").asBoolean()) {
            if (Instant.now().isAfter(limit)) {
                throw new CommandFailure("The values of " + database + " were not read in time.");
            }
            Thread.sleep(POLL);
        }
        return name;
    }
}
