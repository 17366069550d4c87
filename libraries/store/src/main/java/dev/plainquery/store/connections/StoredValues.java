package dev.plainquery.store.connections;

import dev.plainquery.catalog.TableName;
import dev.plainquery.store.Store;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;

/** The distinct values that profiling found, for value search to index. */
public final class StoredValues {
    private static final int COLUMNS_PER_FETCH = 50;

    private final Store store;

    /** No values means that the column's earlier ones are withdrawn. */
    public record ColumnValues(TableName table, String column, List<String> values) {}

    public StoredValues(Store store) {
        this.store = store;
    }

    /** Streams the columns written after one catalog version, up to and including another. */
    public void forEachChanged(UUID connectionId, long afterVersion, long upToVersion, Consumer<ColumnValues> action) {
        store.jdbi()
                .useTransaction(handle -> handle.select("""
                        SELECT schema_name, table_name, column_name, stored_values FROM catalog_values
                        WHERE connection_id = ? AND version > ? AND version <= ?
                        """, connectionId, afterVersion, upToVersion)
                        .setFetchSize(COLUMNS_PER_FETCH)
                        .map((row, context) -> new ColumnValues(
                                new TableName(row.getString(1), row.getString(2)), row.getString(3), List.of((String[])
                                        row.getArray(4).getArray())))
                        .forEach(action));
    }
}
