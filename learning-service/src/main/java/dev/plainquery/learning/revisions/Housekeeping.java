package dev.plainquery.learning.revisions;

import dev.plainquery.learning.LearningSettings;
import dev.plainquery.learning.history.HistoryWriter;
import dev.plainquery.store.Store;
import dev.plainquery.store.lessons.Standing;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** Keeps the lists within their bound, and the audit trail within its retention. Any replica may run it at any time. */
@Singleton
public final class Housekeeping {
    /** A replica that has not read for longer than this reads all of a connection's lessons again. */
    private static final Duration REMOVALS_KEPT = Duration.ofHours(1);

    private static final String OVERFULL = """
            SELECT connection_id, list FROM lessons WHERE definition IS NOT NULL
            GROUP BY connection_id, list HAVING count(*) > ? AND bool_or(standing <> 'VERIFIED')
            """;
    private static final String PURGE = """
            WITH purged AS (
                DELETE FROM lessons WHERE connection_id = :connection AND definition IS NULL AND changed_at < :before
                RETURNING revision
            )
            UPDATE knowledge_versions SET purged_revision = greatest(purged_revision, (SELECT max(revision) FROM purged))
            WHERE connection_id = :connection
            """;

    private final Store store;
    private final Revisions revisions;
    private final LearningSettings settings;

    public Housekeeping(Store store, Revisions revisions, LearningSettings settings) {
        if (!settings.auditRetention().isPositive() || settings.mostLessons() < 1) {
            throw new IllegalArgumentException(
                    "PLAINQUERY_AUDIT_RETENTION and PLAINQUERY_LESSONS_MOST must be above 0");
        }
        this.store = store;
        this.revisions = revisions;
        this.settings = settings;
    }

    public void run(Instant now) {
        trimLists();
        purgeRemovals(now.minus(REMOVALS_KEPT));
        store.jdbi().useHandle(handle -> HistoryWriter.forgetBefore(handle, now.minus(settings.auditRetention())));
    }

    private void trimLists() {
        store.jdbi()
                .withHandle(handle -> handle.select(OVERFULL, settings.mostLessons())
                        .map((row, context) -> Map.entry(row.getObject(1, UUID.class), row.getString(2)))
                        .list())
                .forEach(overfull -> revisions.inBackground(overfull.getKey(), revision -> {
                    int verified = revision.idsIn(overfull.getValue(), Set.of(Standing.VERIFIED))
                            .size();
                    revision.remove(
                            revision.idsIn(overfull.getValue(), Set.of(Standing.CLAIMED, Standing.OBSERVED)).stream()
                                    .skip(Math.max(0, settings.mostLessons() - verified))
                                    .toList());
                }));
    }

    private void purgeRemovals(Instant before) {
        store.jdbi()
                .withHandle(handle -> handle.select(
                                "SELECT DISTINCT connection_id FROM lessons WHERE definition IS NULL AND changed_at < ?",
                                before)
                        .mapTo(UUID.class)
                        .list())
                .forEach(connectionId -> revisions.inBackground(
                        connectionId,
                        revision -> revision.handle()
                                .createUpdate(PURGE)
                                .bind("connection", connectionId)
                                .bind("before", before)
                                .execute()));
    }
}
