package dev.plainquery.executor.catalog;

import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import java.util.Map;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jspecify.annotations.Nullable;

/** What people wrote about a connection's tables and columns. It outranks the database's comments. */
public final class WrittenDescriptions {
    private final Map<Place, String> texts;

    /** @param column empty for the table itself */
    public record Place(TableName table, String column) {}

    private WrittenDescriptions(Map<Place, String> texts) {
        this.texts = texts;
    }

    public static WrittenDescriptions read(CatalogChange change) {
        return new WrittenDescriptions(change.handle()
                .select(
                        "SELECT schema_name, table_name, column_name, description FROM descriptions WHERE connection_id = ?",
                        change.connectionId())
                .map((row, context) -> Map.entry(
                        new Place(new TableName(row.getString(1), row.getString(2)), row.getString(3)),
                        row.getString(4)))
                .collectToMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** Saves these texts and puts them in the catalog. An empty text removes what was written. */
    public static void write(CatalogChange change, Map<Place, String> texts) {
        try (PreparedBatch batch = change.handle().prepareBatch("""
                INSERT INTO descriptions (connection_id, schema_name, table_name, column_name, description) VALUES (?, ?, ?, ?, ?)
                ON CONFLICT (connection_id, schema_name, table_name, column_name) DO UPDATE SET description = excluded.description""")) {
            texts.forEach((place, text) -> batch.add(
                    change.connectionId(), place.table().schema(), place.table().name(), place.column(), text));
            batch.execute();
        }
        change.handle()
                .execute(
                        "DELETE FROM descriptions WHERE connection_id = ? AND description = ''", change.connectionId());
        WrittenDescriptions written = new WrittenDescriptions(texts);
        texts.keySet().stream()
                .map(Place::table)
                .distinct()
                .forEach(name -> change.table(name).map(written::appliedTo).ifPresent(change::put));
    }

    public Table appliedTo(Table table) {
        return table.withDescription(textAt(new Place(table.name(), ""), table.description()))
                .withColumns(table.columns().stream()
                        .map(column -> column.withDescription(
                                textAt(new Place(table.name(), column.name()), column.description())))
                        .toList());
    }

    private @Nullable String textAt(Place place, @Nullable String comment) {
        String text = texts.getOrDefault(place, comment);
        return text == null || text.isEmpty() ? null : text;
    }
}
