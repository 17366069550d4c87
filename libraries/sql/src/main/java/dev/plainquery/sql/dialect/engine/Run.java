package dev.plainquery.sql.dialect.engine;

import java.time.Duration;
import java.time.ZoneId;

/**
 * One query and its limits.
 *
 * @param mostRows the database is asked for no more
 * @param streamed true to fetch the rows in batches; all at once takes fewer round trips, and may run in parallel
 */
public record Run(
        String sql,
        String defaultSchema,
        ZoneId timeZone,
        long mostRows,
        Duration timeLimit,
        Duration lockLimit,
        boolean streamed) {}
