package dev.plainquery.learning.history;

import dev.plainquery.events.FinalEvent;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Caller;
import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Status;
import dev.plainquery.events.requests.ExportNote;
import dev.plainquery.store.lessons.Digest;
import dev.plainquery.store.lessons.Meaning;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Writes the history, within a transaction of the caller's. */
public final class HistoryWriter {
    private static final String INSERT =
            "INSERT INTO history SELECT * FROM json_populate_recordset(NULL::history, CAST(:rows AS json)) ON CONFLICT ";

    private record Row(
            String queryId,
            Instant askedAt,
            UUID connectionId,
            String connectionName,
            String sessionKey,
            String ownerKey,
            String viewKey,
            String userKey,
            String questionKey,
            Status status,
            @Nullable Trouble trouble,
            String entry) {}

    private HistoryWriter() {}

    /** Returns the ids of the queries that had no ending yet. Of several endings of one query, the first counts. */
    public static Set<String> append(Handle handle, List<FinalEvent> endings) {
        if (endings.isEmpty()) {
            return Set.of();
        }
        return handle.createQuery(INSERT + "DO NOTHING RETURNING query_id")
                .bind(
                        "rows",
                        Json.write(endings.stream()
                                .map(ending -> rowOf(ending.query(), HistoryEntry.of(ending)))
                                .toList()))
                .mapTo(String.class)
                .set();
    }

    /** A later note of one export replaces an earlier one. */
    static void note(Handle handle, ExportNote export, Caller caller) {
        handle.createUpdate(INSERT + "(query_id) DO UPDATE SET status = excluded.status, entry = excluded.entry")
                .bind("rows", Json.write(List.of(rowOf(export.answer().query(), HistoryEntry.of(export, caller)))))
                .execute();
    }

    /** A later verdict replaces an earlier one. */
    public static void judge(Handle handle, FinalEvent ending, HistoryEntry.Verdict verdict) {
        boolean reviewable = !verdict.correct() && !ending.query().question().isBlank();
        handle.createUpdate("UPDATE history SET feedback = :feedback, trouble = :trouble WHERE query_id = :id")
                .bind("feedback", Json.write(verdict))
                .bind("trouble", reviewable ? Trouble.WRONG.label() : null)
                .bind("id", ending.query().id())
                .execute();
    }

    /** A little at a time, so that a shortened retention makes no long transaction. */
    public static void forgetBefore(Handle handle, Instant time) {
        int removed;
        do {
            removed = handle.execute(
                    "DELETE FROM history WHERE query_id IN (SELECT query_id FROM history WHERE asked_at < ? LIMIT 10000)",
                    time);
        } while (removed > 0);
    }

    /** An export has no owner, so only the audit trail lists it. */
    private static Row rowOf(Query query, HistoryEntry entry) {
        Caller caller = query.caller();
        return new Row(
                entry.queryId(),
                entry.askedAt(),
                query.connection().id(),
                query.connection().name(),
                Digest.of(query.sessionId()),
                entry.exportOf() == null ? Digest.of(caller.owner()) : "",
                Digest.of(caller.viewKey()),
                Digest.of(Objects.requireNonNullElse(caller.user(), caller.name())),
                new Meaning(query.question(), "").key(),
                entry.status(),
                Trouble.of(entry).orElse(null),
                Json.write(entry));
    }
}
