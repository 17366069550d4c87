package dev.plainquery.learning.revisions;

import dev.plainquery.events.LessonLearned;
import dev.plainquery.events.json.Json;
import dev.plainquery.store.lessons.Standing;
import dev.plainquery.store.lessons.StoredLesson;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jdbi.v3.core.Handle;

/** One change to a connection's lessons. It holds the connection's row until its transaction ends. */
public final class Revision {
    private final Handle handle;
    private final UUID connectionId;
    private final long number;
    private boolean changed;

    Revision(Handle handle, UUID connectionId, long number) {
        this.handle = handle;
        this.connectionId = connectionId;
        this.number = number;
    }

    public Handle handle() {
        return handle;
    }

    public UUID connectionId() {
        return connectionId;
    }

    /** Those of the lessons that exist, by id. */
    public Map<String, StoredLesson> find(Collection<String> ids) {
        if (ids.isEmpty()) {
            return Map.of();
        }
        return handle.createQuery(
                        "SELECT definition FROM lessons WHERE connection_id = :connection AND id = ANY(:ids) AND definition IS NOT NULL")
                .bind("connection", connectionId)
                .bindArray("ids", String.class, ids)
                .map((row, context) -> Json.read(row.getString(1), StoredLesson.class))
                .collectToMap(StoredLesson::id, lesson -> lesson);
    }

    public Optional<StoredLesson> find(String id) {
        return Optional.ofNullable(find(List.of(id)).get(id));
    }

    /** Adds observed lessons to what is known of them already. */
    public void observe(List<StoredLesson> observed) {
        Map<String, StoredLesson> known =
                find(observed.stream().map(StoredLesson::id).toList());
        Map<String, StoredLesson> merged = new HashMap<>(known);
        observed.forEach(lesson -> merged.merge(lesson.id(), lesson, Merging::merge));
        put(merged.values().stream()
                .filter(lesson -> !lesson.equals(known.get(lesson.id())))
                .toList());
    }

    /** Replaces any lessons of the same ids, which must all differ. */
    public void put(Collection<StoredLesson> lessons) {
        if (lessons.isEmpty()) {
            return;
        }
        changed = true;
        handle.createUpdate("""
                        INSERT INTO lessons (connection_id, revision, id, list, standing, definition)
                        SELECT :connection, :revision, * FROM unnest(:ids, :lists, :standings, :definitions)
                        ON CONFLICT (connection_id, id) DO UPDATE
                        SET revision = excluded.revision, standing = excluded.standing, definition = excluded.definition, changed_at = now()
                        """)
                .bind("connection", connectionId)
                .bind("revision", number)
                .bindArray(
                        "ids",
                        String.class,
                        lessons.stream().map(StoredLesson::id).toList())
                .bindArray(
                        "lists",
                        String.class,
                        lessons.stream().map(lesson -> lesson.list().label()).toList())
                .bindArray(
                        "standings",
                        String.class,
                        lessons.stream().map(lesson -> lesson.standing().name()).toList())
                .bindArray(
                        "definitions",
                        String.class,
                        lessons.stream().map(Json::write).toList())
                .execute();
    }

    public void remove(Collection<String> ids) {
        changed |= handle.createUpdate("""
                                UPDATE lessons SET definition = NULL, revision = :revision, changed_at = now()
                                WHERE connection_id = :connection AND id = ANY(:ids) AND definition IS NOT NULL
                                """)
                        .bind("connection", connectionId)
                        .bind("revision", number)
                        .bindArray("ids", String.class, ids)
                        .execute()
                > 0;
    }

    /** The ids in a list, those most worth keeping first: by standing, then by when they last changed. */
    public List<String> idsIn(String list, Set<Standing> standings) {
        return handle.createQuery("""
                        SELECT id FROM lessons
                        WHERE connection_id = :connection AND list = :list AND standing = ANY(:standings) AND definition IS NOT NULL
                        ORDER BY standing = 'VERIFIED' DESC, standing = 'CLAIMED' DESC, revision DESC
                        """)
                .bind("connection", connectionId)
                .bind("list", list)
                .bindArray(
                        "standings",
                        String.class,
                        standings.stream().map(Standing::name).toList())
                .mapTo(String.class)
                .list();
    }

    Optional<LessonLearned> signal() {
        return changed ? Optional.of(new LessonLearned(connectionId, number)) : Optional.empty();
    }
}
