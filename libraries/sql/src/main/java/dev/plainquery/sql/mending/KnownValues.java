package dev.plainquery.sql.mending;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.access.View;
import dev.plainquery.catalog.words.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds how a column spells a text, while one query is mended: from the view if it can, else by a few look-ups. */
final class KnownValues {
    private static final int MOST_LOOKUPS = 20;

    private final View view;
    private final StoredSpellings spellings;
    private final Map<List<Object>, List<String>> lookups = new HashMap<>();

    KnownValues(View view, StoredSpellings spellings) {
        this.view = view;
        this.spellings = spellings;
    }

    /** The text itself if it is stored; else the one stored value that differs only in case or accents. */
    Optional<String> spelling(Comparison comparison, String text) {
        Column column = comparison.column();
        if (!column.type().isTextual() || view.masks(comparison.table(), column.name())) {
            return Optional.empty();
        }
        if (column.profile() != null && column.profile().commonValues().contains(text)) {
            return Optional.of(text);
        }
        List<String> stored = column.type() == ValueType.ENUM ? column.enumLabels() : lookUp(comparison, text);
        String folded = Words.fold(text);
        return stored.contains(text)
                ? Optional.of(text)
                : Likeness.only(stored.stream()
                        .filter(value -> Words.fold(value).equals(folded))
                        .distinct()
                        .toList());
    }

    private List<String> lookUp(Comparison comparison, String text) {
        List<Object> key = List.of(comparison.table(), comparison.column().name(), text);
        if (lookups.size() < MOST_LOOKUPS && !lookups.containsKey(key)) {
            lookups.put(key, spellings.of(comparison.table(), comparison.column(), text));
        }
        return lookups.getOrDefault(key, List.of());
    }
}
