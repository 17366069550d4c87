package dev.plainquery.learning.history;

import dev.plainquery.catalog.Snapshot;
import dev.plainquery.events.query.Caller;
import dev.plainquery.store.Store;
import dev.plainquery.store.lessons.Audience;
import dev.plainquery.store.lessons.Digest;
import dev.plainquery.store.lessons.Meaning;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The questions that were most often wrong, declined or failed, and have had no verified solution since. */
public final class ReviewQueue {
    private static final String IN_SCOPE =
            "connection_id = :connection AND trouble IS NOT NULL AND (:everyView OR view_key = :view)";
    private static final String WORST = """
            SELECT worst.*, entry, feedback FROM (
                SELECT count(*) FILTER (WHERE trouble = 'wrong') AS wrong,
                       count(*) FILTER (WHERE trouble = 'declined') AS declined,
                       count(*) FILTER (WHERE trouble = 'failed') AS failed,
                       count(*) AS times,
                       (array_agg(query_id ORDER BY asked_at DESC))[1] AS query_id
                FROM history WHERE %s
                GROUP BY question_key ORDER BY times DESC, max(asked_at) DESC LIMIT 100
            ) worst JOIN history USING (query_id)
            ORDER BY times DESC, asked_at DESC
            """.formatted(IN_SCOPE);

    private final Store store;

    /** The SQL and the comment are those of the last time that it was asked. */
    public record Item(
            String question,
            int wrong,
            int declined,
            int failed,
            Instant lastAskedAt,
            @Nullable String sqlQuery,
            @Nullable String comment) {}

    public ReviewQueue(Store store) {
        this.store = store;
    }

    /** An administrator reviews everyone's questions, any other curator those asked in their own view. */
    public List<Item> of(Snapshot snapshot, Caller curator) {
        return store.jdbi()
                .withHandle(handle -> handle.createQuery(WORST)
                        .bindMap(scope(snapshot.stamp().id(), Audience.sharedWith(curator)))
                        .map((row, context) -> {
                            HistoryEntry last = History.visibleTo(curator, snapshot, HistoryEntry.of(row));
                            return new Item(
                                    last.question(),
                                    row.getInt("wrong"),
                                    row.getInt("declined"),
                                    row.getInt("failed"),
                                    last.askedAt(),
                                    last.sqlQuery(),
                                    last.feedback() == null
                                            ? null
                                            : last.feedback().comment());
                        })
                        .list());
    }

    public static void resolve(Handle handle, UUID connectionId, Audience solvedFor, Meaning meaning) {
        handle.createUpdate("UPDATE history SET trouble = NULL WHERE question_key = :question AND " + IN_SCOPE)
                .bindMap(scope(connectionId, solvedFor))
                .bind("question", new Meaning(meaning.question(), "").key())
                .execute();
    }

    private static Map<String, Object> scope(UUID connectionId, Audience audience) {
        return Map.of(
                "connection",
                connectionId,
                "view",
                Digest.of(audience.view()),
                "everyView",
                audience.role().equals(Caller.ADMINISTRATOR_ROLE));
    }
}
