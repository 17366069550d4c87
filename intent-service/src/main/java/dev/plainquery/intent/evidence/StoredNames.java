package dev.plainquery.intent.evidence;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.access.View;
import dev.plainquery.store.Store;
import jakarta.inject.Singleton;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * Finds a message's phrases among all the values that profiling stored. It reads the store, so it is asked only before
 * a message would leave for the web, where a customer's name must not go.
 */
@Singleton
public final class StoredNames {

    private static final String HOLDING = """
            SELECT schema_name, table_name, column_name, value
            FROM catalog_values, unnest(stored_values) AS value
            WHERE connection_id = :connection AND lower(value) = ANY (:phrases)
            """;
    private static final Pattern BETWEEN_WORDS = Pattern.compile("(?:['’]s)?[,.!?:;\"”)]*(?:\\s+|$)[\"“(]*");

    private final Store store;

    public StoredNames(Store store) {
        this.store = store;
    }

    private record Found(TableName table, String column, String value) {}

    /**
     * Places are left out, since they are no secret. So are columns of which the view may not see every value: how a
     * message is routed must give none away.
     */
    public Set<String> in(String message, UUID connectionId, View view) {
        List<Found> found = store.jdbi()
                .withHandle(handle -> handle.createQuery(HOLDING)
                        .bind("connection", connectionId)
                        .bindArray("phrases", String.class, phrasesOf(message))
                        .map((row, context) -> new Found(
                                new TableName(row.getString(1), row.getString(2)), row.getString(3), row.getString(4)))
                        .list());
        Set<String> names = new HashSet<>();
        Set<String> places = new HashSet<>();
        found.stream()
                .filter(one -> isOpen(view, one.table(), one.column()))
                .forEach(one -> (Vocabulary.holdsPlaces(one.column()) ? places : names).add(one.value()));
        names.removeAll(places);
        return names;
    }

    private static boolean isOpen(View view, TableName table, String column) {
        return !view.filtersRows(table)
                && view.catalog()
                        .table(table)
                        .flatMap(found -> found.column(column))
                        .map(Column::profile)
                        .isPresent();
    }

    private static Set<String> phrasesOf(String message) {
        List<String> words = BETWEEN_WORDS
                .splitAsStream(message.toLowerCase(Locale.ROOT).replace('\0', ' '))
                .toList();
        Set<String> phrases = new HashSet<>();
        for (int start = 0; start < words.size(); start++) {
            for (int end = start + 1; end <= Math.min(words.size(), start + Vocabulary.MOST_WORDS_IN_VALUE); end++) {
                phrases.add(String.join(" ", words.subList(start, end)));
            }
        }
        return phrases;
    }
}
