package dev.plainquery.store;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.time.Duration;
import org.flywaydb.core.Flyway;
import org.jdbi.v3.core.Jdbi;

/** Plainquery's own PostgreSQL. Any service may read a table; each has one service that writes it. */
public final class Store implements AutoCloseable {
    private static final int MOST_CONNECTIONS = 16;
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);

    private final HikariDataSource pool;
    private final Jdbi jdbi;

    /** Migrates the schema; Flyway's lock makes that safe when replicas start together. */
    public Store(String jdbcUrl) {
        HikariConfig configuration = new HikariConfig();
        configuration.setPoolName("store");
        configuration.setDriverClassName("org.postgresql.Driver");
        configuration.setJdbcUrl(jdbcUrl);
        configuration.setMinimumIdle(2);
        configuration.setMaximumPoolSize(MOST_CONNECTIONS);
        configuration.setConnectionTimeout(LONGEST_WAIT.toMillis());
        configuration.addDataSourceProperty("socketTimeout", "120");
        configuration.addDataSourceProperty("reWriteBatchedInserts", "true");
        pool = new HikariDataSource(configuration);
        Flyway.configure().dataSource(pool).load().migrate();
        jdbi = Jdbi.create(pool);
    }

    public Jdbi jdbi() {
        return jdbi;
    }

    @Override
    public void close() {
        pool.close();
    }
}
