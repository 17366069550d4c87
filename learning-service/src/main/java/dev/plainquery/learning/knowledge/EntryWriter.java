package dev.plainquery.learning.knowledge;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plainquery.events.json.Json;
import dev.plainquery.store.lessons.Standing;
import dev.plainquery.store.lessons.StoredLesson;

/** A lesson as the API shows it: one flat object, which {@link EntryReader} reads back. */
final class EntryWriter {
    private EntryWriter() {}

    static ObjectNode write(StoredLesson stored, boolean retired) {
        ObjectNode entry = Json.MAPPER.createObjectNode().put("id", stored.id());
        entry.setAll(Json.MAPPER.<ObjectNode>valueToTree(stored.lesson()));
        if (entry.remove("reuse") instanceof ObjectNode reuse) {
            entry.setAll(reuse.retain("basis", "valid_on", "warnings"));
        }
        entry.put("verified", stored.standing() == Standing.VERIFIED);
        entry.set("standing", Json.MAPPER.valueToTree(stored.standing()));
        entry.setAll(Json.MAPPER.<ObjectNode>valueToTree(stored.audience()));
        return entry.put("learned_at", stored.learnedAt().toString())
                .put("times_seen", stored.timesSeen())
                .put("retired", retired);
    }
}
