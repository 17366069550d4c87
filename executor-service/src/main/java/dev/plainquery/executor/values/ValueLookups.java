package dev.plainquery.executor.values;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.events.query.ConnectionStamp;
import dev.plainquery.events.requests.ValueLookup;
import dev.plainquery.executor.access.GuardedDatabase;
import dev.plainquery.executor.catalog.Sensitivity;
import dev.plainquery.sql.mending.StoredSpellings;
import dev.plainquery.store.Store;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Finds stored values for a caller, under the caller's policy. Secret, personal and masked columns give none. */
@Singleton
public final class ValueLookups {
    private static final Duration TIME_LIMIT = Duration.ofSeconds(3);
    private static final int MOST_TEXTS = 32;
    private static final int LONGEST_TEXT = 200;

    private final Store store;
    /** Most literals are right as they stand, and should not cost a round trip each time. */
    private final Cache<Confirmed, Boolean> confirmed = Caffeine.newBuilder()
            .maximumSize(20_000)
            .expireAfterWrite(Duration.ofMinutes(1))
            .build();

    private record Confirmed(ConnectionStamp connection, String viewKey, TableName table, String column, String text) {}

    public ValueLookups(Store store) {
        this.store = store;
    }

    public ValueLookup.Found find(GuardedDatabase database, ValueLookup lookup) {
        Instant deadline = Instant.now().plus(TIME_LIMIT);
        return new ValueLookup.Found(lookup.probes().stream()
                .map(probe -> database.view()
                        .catalog()
                        .labelled(probe.table())
                        .flatMap(table -> table.column(probe.column())
                                .filter(column ->
                                        column.type().isTextual() && column.semanticType() != SemanticType.SENSITIVE)
                                .flatMap(column -> find(
                                        new ColumnProbe(database, table.name(), column.name(), deadline),
                                        column,
                                        probe)))
                        .orElse(List.of()))
                .toList());
    }

    private static Optional<List<String>> find(ColumnProbe probe, Column column, ValueLookup.Probe request) {
        List<String> texts = request.texts().stream()
                .filter(text -> !text.isEmpty() && text.length() <= LONGEST_TEXT)
                .distinct()
                .limit(MOST_TEXTS)
                .toList();
        if (column.type() == ValueType.ENUM) {
            // An enum cannot be searched as text, and a text that is no label of it would fail the statement.
            List<String> labels = column.enumLabels().stream()
                    .filter(label -> texts.stream()
                            .anyMatch(text -> request.exact()
                                    ? label.equals(text)
                                    : Words.fold(label).contains(Words.fold(text))))
                    .limit(MOST_TEXTS)
                    .toList();
            return labels.isEmpty() ? Optional.empty() : probe.confirm(labels);
        }
        if (texts.isEmpty()) {
            return Optional.empty();
        }
        return request.exact()
                ? probe.confirm(texts)
                : probe.containing(texts)
                        .map(values -> values.stream()
                                .filter(value -> value.length() <= LONGEST_TEXT && !Sensitivity.byLook(value))
                                .toList());
    }

    /** For mending the literals of one query. */
    public StoredSpellings spellings(GuardedDatabase database) {
        Instant deadline = Instant.now().plus(TIME_LIMIT);
        return (table, column, text) -> {
            if (column.type() != ValueType.TEXT
                    || column.semanticType() == SemanticType.SENSITIVE
                    || text.length() > LONGEST_TEXT) {
                return List.of();
            }
            Confirmed key =
                    new Confirmed(database.snapshot().stamp(), database.caller().viewKey(), table, column.name(), text);
            if ((column.profile() != null && column.profile().commonValues().contains(text))
                    || confirmed.getIfPresent(key) != null) {
                return List.of(text);
            }
            ColumnProbe probe = new ColumnProbe(database, table, column.name(), deadline);
            Optional<List<String>> exact = probe.confirm(List.of(text));
            if (exact.filter(List::isEmpty).isPresent()) {
                return probe.spelt(text, profiledSpellings(key)).orElse(List.of());
            }
            exact.ifPresent(found -> confirmed.put(key, true));
            return exact.orElse(List.of());
        };
    }

    /** Not every database can ignore accents, so the profile suggests such spellings, and the probe confirms them. */
    private List<String> profiledSpellings(Confirmed key) {
        String folded = Words.fold(key.text());
        return store.jdbi()
                .withHandle(handle -> handle.select(
                                """
                        SELECT unnest(stored_values) FROM catalog_values
                        WHERE connection_id = ? AND schema_name = ? AND table_name = ? AND column_name = ?""",
                                key.connection().id(),
                                key.table().schema(),
                                key.table().name(),
                                key.column())
                        .mapTo(String.class)
                        .filter(value -> Words.fold(value).equals(folded))
                        .list());
    }
}
