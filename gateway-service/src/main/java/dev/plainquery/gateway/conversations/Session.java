package dev.plainquery.gateway.conversations;

import dev.plainquery.events.json.Json;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A conversation as it is kept.
 *
 * @param connection the one that was asked last; null for an import that names none
 * @param entries oldest first
 */
public record Session(String id, String owner, @Nullable String connection, Instant createdAt, List<Entry> entries) {
    /** The scope of what callers brought in themselves. */
    static final String IMPORTED = "imported";

    /** The scope stands for the connection and the view of it under which the turn took place. */
    record Entry(String scope, Turn turn) {
        static Entry parse(String text) {
            int parting = text.indexOf(' ');
            return new Entry(text.substring(0, parting), Json.read(text.substring(parting + 1), Turn.class));
        }

        String text() {
            return scope + " " + Json.write(turn);
        }
    }

    List<Turn> turns() {
        return entries.stream().map(Entry::turn).toList();
    }

    /** The turns since the last change of scope. Imported ones belong to the connection that they came with. */
    List<Turn> turnsWithin(String scope, String askedConnection) {
        boolean keepsImports = connection == null || connection.equals(askedConnection);
        return entries.reversed().stream()
                .takeWhile(entry -> entry.scope().equals(scope)
                        || (keepsImports && entry.scope().equals(IMPORTED)))
                .map(Entry::turn)
                .toList()
                .reversed();
    }
}
