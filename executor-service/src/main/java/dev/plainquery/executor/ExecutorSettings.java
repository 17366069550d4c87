package dev.plainquery.executor;

import io.smallrye.config.*;
import java.time.Duration;
import java.util.Optional;

@ConfigMapping(prefix = "plainquery")
public interface ExecutorSettings {
    /** Seals the connections' passwords: 32 random bytes in Base64. */
    @WithName("sealing.key")
    String sealingKey();

    /** The key before a rotation. What it sealed is sealed again with the new one at the start. */
    @WithName("sealing.previous.key")
    Optional<String> previousSealingKey();

    /** How long one query may run. */
    @WithName("statement.timeout")
    @WithDefault("30s")
    Duration statementTimeout();

    /** How long a query waits for a table that somebody has locked. */
    @WithName("lock.timeout")
    @WithDefault("5s")
    Duration lockTimeout();

    /** The size at which an answer's rows are cut. */
    @WithName("result.megabytes")
    @WithDefault("16")
    int resultMegabytes();

    /** How many statements one replica runs on one database at a time. */
    @WithName("database.sessions")
    @WithDefault("10")
    int databaseSessions();

    /** How often a database's structure is read again; 0 for never. */
    @WithName("refresh.interval")
    @WithDefault("15m")
    Duration refreshInterval();

    /** How often the values of tables that seem unchanged are read again; 0 for never. */
    @WithName("profile.interval")
    @WithDefault("24h")
    Duration profileInterval();

    /** How long one export may take. */
    @WithName("export.timeout")
    @WithDefault("10m")
    Duration exportTimeout();

    default long resultBytes() {
        return resultMegabytes() * 1024L * 1024;
    }
}
