package dev.plainquery.learning.saved;

import static dev.plainquery.learning.Fields.LONGEST_NAME;
import static dev.plainquery.learning.Fields.LONGEST_SQL;
import static dev.plainquery.learning.Fields.LONGEST_TEXT;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Caller;
import dev.plainquery.learning.Fields;
import dev.plainquery.learning.SqlChecker;
import dev.plainquery.learning.mining.QueryReader;
import dev.plainquery.store.Store;
import dev.plainquery.store.connections.Snapshots;
import dev.plainquery.store.lessons.Digest;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;

/**
 * Questions that are kept to be shared by link. Only the question and its SQL are kept, never rows: whoever opens the
 * link runs the SQL themselves, under their own policy.
 */
@Singleton
public final class SavedQuestions {
    private static final int MOST_PER_OWNER = 1_000;

    private final Store store;
    private final Snapshots snapshots;
    private final SqlChecker checker;

    /** @param id random, so that only those who were given the link can open it */
    public record Saved(
            UUID id, String connection, String question, String sqlQuery, String savedBy, Instant savedAt) {}

    public SavedQuestions(Store store, Snapshots snapshots, SqlChecker checker) {
        this.store = store;
        this.snapshots = snapshots;
        this.checker = checker;
    }

    public Saved save(Caller caller, JsonNode request) {
        Fields fields = new Fields(request);
        String connection = fields.required("connection", LONGEST_NAME);
        String question = fields.required("question", LONGEST_TEXT);
        String sql = fields.required("sql_query", LONGEST_SQL);
        fields.refuseOthers();
        Snapshot snapshot = snapshots.current(connection, caller);
        Saved saved = new Saved(
                UUID.randomUUID(),
                connection,
                question,
                checker.check(snapshot, caller, sql),
                Objects.requireNonNullElse(caller.user(), caller.name()),
                Instant.now());
        int added = store.jdbi()
                .withHandle(handle -> handle.createUpdate("""
                        INSERT INTO saved_questions SELECT :id, :connection, :owner, :savedAt, :definition
                        WHERE (SELECT count(*) FROM saved_questions WHERE owner_key = :owner) < :most
                        """)
                        .bind("id", saved.id())
                        .bind("connection", snapshot.stamp().id())
                        .bind("owner", ownerKey(caller))
                        .bind("savedAt", saved.savedAt())
                        .bind("definition", Json.write(saved))
                        .bind("most", MOST_PER_OWNER)
                        .execute());
        if (added == 0) {
            throw new FailureException(
                    ErrorCode.CONFLICT,
                    "You have " + MOST_PER_OWNER + " saved questions already.",
                    "Delete some first.");
        }
        return saved;
    }

    /** The caller's own, newest first. */
    public List<Saved> of(Caller caller) {
        return visibleTo(caller, "owner_key = ? ORDER BY saved_at DESC", ownerKey(caller));
    }

    public Saved open(Caller caller, String id) {
        return visibleTo(caller, "id = ?", parse(id)).stream().findFirst().orElseThrow(SavedQuestions::missing);
    }

    public void delete(Caller caller, String id) {
        int removed = store.jdbi()
                .withHandle(handle -> handle.execute(
                        "DELETE FROM saved_questions WHERE id = ? AND (owner_key = ? OR ?)",
                        parse(id),
                        ownerKey(caller),
                        caller.isAdministrator()));
        if (removed == 0) {
            throw missing();
        }
    }

    /** SQL that a restricted caller could not run would tell them of tables and columns that they may not see. */
    private List<Saved> visibleTo(Caller caller, String condition, Object value) {
        Map<String, Optional<Snapshot>> byConnection = new HashMap<>();
        return store
                .jdbi()
                .withHandle(handle -> handle.select("SELECT definition FROM saved_questions WHERE " + condition, value)
                        .map((row, context) -> Json.read(row.getString(1), Saved.class))
                        .list())
                .stream()
                .filter(saved -> caller.isAdministrator()
                        || byConnection
                                .computeIfAbsent(saved.connection(), name -> snapshots.find(name, caller))
                                .filter(snapshot ->
                                        QueryReader.resolves(saved.sqlQuery(), snapshot, snapshot.viewFor(caller)))
                                .isPresent())
                .toList();
    }

    /** What a user saved under other attributes or another role was written from other data. */
    private static String ownerKey(Caller caller) {
        return Digest.of(caller.owner(), caller.viewKey());
    }

    private static UUID parse(String id) {
        try {
            return UUID.fromString(id);
        } catch (IllegalArgumentException malformed) {
            throw missing();
        }
    }

    private static FailureException missing() {
        return new FailureException(
                ErrorCode.NOT_FOUND,
                "There is no such saved question.",
                "It may have been deleted, or read data that your role cannot.");
    }
}
