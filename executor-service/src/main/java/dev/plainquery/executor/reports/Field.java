package dev.plainquery.executor.reports;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.catalog.Denomination;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.executor.reports.ResultShape.Role;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A result's column with the part that it plays in the report.
 *
 * @param words the words of its name
 * @param table the table that it is read from as it stands
 * @param mixesCurrencies whether its rows may be in different currencies, and so be neither added up nor compared
 */
record Field(
        int index,
        String name,
        List<String> words,
        Role role,
        @Nullable String table,
        boolean sorts,
        boolean mixesCurrencies) {
    private static final Set<String> NAMING_WORDS = Set.of("name", "title", "label", "description", "id", "number");

    JsonNode in(List<JsonNode> row) {
        return row.get(index);
    }

    boolean isCurrency() {
        return Denomination.namesCurrency(name);
    }

    long timesNamedIn(List<String> asked) {
        return words.stream()
                .filter(word -> asked.contains(Words.singular(word)))
                .count();
    }

    /** The name as it reads in a sentence. */
    String phrase() {
        return words.isEmpty() || name.startsWith("?") ? "value" : String.join(" ", words);
    }

    /** What its values are names of: "store" for {@code store_name}, and for the {@code name} of {@code stores}. */
    String noun() {
        if (words.isEmpty() || !NAMING_WORDS.contains(words.getLast())) {
            return phrase();
        }
        if (words.size() > 1) {
            return String.join(" ", words.subList(0, words.size() - 1));
        }
        return table == null ? phrase() : String.join(" ", Words.stems(table));
    }
}
