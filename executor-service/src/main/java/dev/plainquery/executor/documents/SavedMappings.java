package dev.plainquery.executor.documents;

import dev.plainquery.events.json.Json;
import java.util.List;
import java.util.UUID;
import org.jdbi.v3.core.Handle;

/** The mappings that an administrator has saved for a connection. */
record SavedMappings(List<FieldMapping> mappings) {
    static List<FieldMapping> read(Handle handle, UUID connectionId) {
        return handle.select("SELECT definition FROM field_mappings WHERE connection_id = ?", connectionId)
                .mapTo(String.class)
                .findOne()
                .map(json -> Json.read(json, SavedMappings.class).mappings())
                .orElse(List.of());
    }

    void write(Handle handle, UUID connectionId) {
        handle.execute("""
                INSERT INTO field_mappings (connection_id, definition) VALUES (?, ?)
                ON CONFLICT (connection_id) DO UPDATE SET definition = excluded.definition""", connectionId, Json.write(this));
    }
}
