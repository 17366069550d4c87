package dev.plainquery.store.lessons;

import dev.plainquery.events.json.Json;
import dev.plainquery.store.Store;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.UUID;

/** Reads lessons from the store by revision. */
public final class LessonReader implements LessonSource {
    /** One statement, so that the versions and the rows are of one moment. */
    private static final String CHANGES = """
            SELECT k.version, k.revision, k.purged_revision > :revision, l.id, l.definition
            FROM knowledge_versions k
            LEFT JOIN lessons l ON l.connection_id = k.connection_id
                AND l.revision > CASE WHEN k.purged_revision > :revision THEN 0 ELSE :revision END
            WHERE k.connection_id = :connection
            """;

    private final Store store;

    public LessonReader(Store store) {
        this.store = store;
    }

    @Override
    public Changes since(UUID connectionId, long revision) {
        return store.jdbi()
                .withHandle(handle -> handle.createQuery(CHANGES)
                        .bind("connection", connectionId)
                        .bind("revision", revision)
                        .scanResultSet((rows, context) -> changes(rows.get())));
    }

    private static Changes changes(ResultSet rows) throws SQLException {
        if (!rows.next()) {
            return Changes.NONE;
        }
        Changes changes =
                new Changes(rows.getLong(1), rows.getLong(2), rows.getBoolean(3), new ArrayList<>(), new ArrayList<>());
        do {
            String id = rows.getString(4);
            String definition = rows.getString(5);
            if (definition != null) {
                changes.saved().add(Json.read(definition, StoredLesson.class));
            } else if (id != null) {
                changes.removed().add(id);
            }
        } while (rows.next());
        return changes;
    }
}
