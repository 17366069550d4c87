package dev.plainquery.executor.checks;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.query.ConnectionStamp;
import dev.plainquery.executor.access.GuardedDatabase;
import dev.plainquery.executor.database.Cancellation;
import dev.plainquery.executor.database.Limits;
import dev.plainquery.sql.checks.Probes;
import dev.plainquery.sql.dialect.engine.Cells;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Runs probes under the caller's policy, within a short time, and keeps their rows for callers who see the same. */
final class ProbeCache {
    static final Duration LONGEST_KEPT = Duration.ofMinutes(10);

    private static final Duration FAILURE_KEPT = Duration.ofMinutes(1);
    private static final Duration LONGEST_PROBE = Duration.ofSeconds(1);
    private static final long MOST_BYTES = 32L << 20;
    private static final int BYTES_PER_CELL = 64;

    private final Cache<Key, Entry> entries = Caffeine.newBuilder()
            .maximumWeight(MOST_BYTES)
            .weigher(ProbeCache::bytes)
            .expireAfterWrite(LONGEST_KEPT)
            .build();

    /** A change of policy or settings changes the catalog's version, and the day changes what "today" means. */
    private record Key(UUID connection, long catalogVersion, String viewKey, LocalDate day, String sql) {}

    private record Entry(Optional<List<List<JsonNode>>> rows, Instant readAt) {}

    /**
     * @param oldest how long ago rows may have been read
     * @param deadline after which only what is kept is answered
     */
    Probes of(GuardedDatabase database, Duration oldest, Instant deadline, Cancellation cancellation) {
        ConnectionStamp stamp = database.snapshot().stamp();
        LocalDate today = LocalDate.now(database.snapshot().settings().timeZone());
        return sql -> {
            Key key = new Key(
                    stamp.id(), stamp.catalogVersion(), database.caller().viewKey(), today, sql);
            Instant now = Instant.now();
            Entry kept = entries.getIfPresent(key);
            if (kept != null
                    && kept.readAt()
                            .plus(kept.rows().isPresent() ? oldest : FAILURE_KEPT)
                            .isAfter(now)) {
                return kept.rows();
            }
            Duration left = Collections.min(List.of(Duration.between(now, deadline), LONGEST_PROBE));
            if (!left.isPositive()) {
                return Optional.empty();
            }
            Optional<List<List<JsonNode>>> rows = read(database, sql, new Limits(Probes.MOST_ROWS, left, cancellation));
            if (!cancellation.isRequested()) {
                entries.put(key, new Entry(rows, Instant.now()));
            }
            return rows;
        };
    }

    private static Optional<List<List<JsonNode>>> read(GuardedDatabase database, String sql, Limits limits) {
        try {
            return Optional.of(database.read(sql, limits).values());
        } catch (FailureException refusedOrSlow) {
            return Optional.empty();
        }
    }

    private static int bytes(Key key, Entry entry) {
        return BYTES_PER_CELL
                + key.sql().length()
                + entry.rows().orElse(List.of()).stream()
                        .flatMap(List::stream)
                        .mapToInt(cell -> BYTES_PER_CELL
                                + (cell.isNull() ? 0 : Cells.text(cell).length()))
                        .sum();
    }
}
