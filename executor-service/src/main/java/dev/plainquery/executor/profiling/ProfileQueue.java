package dev.plainquery.executor.profiling;

import dev.plainquery.catalog.TableName;
import dev.plainquery.executor.catalog.CatalogChange;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jdbi.v3.core.Handle;

/** The tables that are still to be profiled. It is kept in the store, so that any replica can take the work up. */
public final class ProfileQueue {
    /** @param sampled whether only the search for its keys is left */
    record Entry(TableName table, long ticket, boolean sampled) {}

    private ProfileQueue() {}

    public static void add(CatalogChange change, Collection<TableName> tables) {
        change.handle()
                .createUpdate("""
                        INSERT INTO profile_queue (connection_id, schema_name, table_name)
                        SELECT :id, schema_name, table_name FROM unnest(:schemas, :names) AS queued(schema_name, table_name)
                        ON CONFLICT (connection_id, schema_name, table_name) DO UPDATE SET ticket = excluded.ticket, sampled = false""")
                .bind("id", change.connectionId())
                .bindArray(
                        "schemas",
                        String.class,
                        tables.stream().map(TableName::schema).toList())
                .bindArray(
                        "names",
                        String.class,
                        tables.stream().map(TableName::name).toList())
                .execute();
    }

    /** The connections that have work queued. */
    public static Set<UUID> connections(Handle handle) {
        return handle.select("SELECT DISTINCT connection_id FROM profile_queue")
                .mapTo(UUID.class)
                .set();
    }

    static List<Entry> entries(Handle handle, UUID connectionId) {
        return handle.select(
                        "SELECT schema_name, table_name, ticket, sampled FROM profile_queue WHERE connection_id = ? ORDER BY ticket",
                        connectionId)
                .map((row, context) ->
                        new Entry(new TableName(row.getString(1), row.getString(2)), row.getLong(3), row.getBoolean(4)))
                .list();
    }

    /** Returns the tables that have not been queued again since these entries were read. */
    static Set<TableName> markSampled(Handle handle, Collection<Entry> entries) {
        return handle.createQuery(
                        "UPDATE profile_queue SET sampled = true WHERE ticket = ANY (?) RETURNING schema_name, table_name")
                .bindArray(0, Long.class, tickets(entries))
                .map((row, context) -> new TableName(row.getString(1), row.getString(2)))
                .set();
    }

    static void remove(Handle handle, Collection<Entry> entries) {
        handle.createUpdate("DELETE FROM profile_queue WHERE ticket = ANY (?)")
                .bindArray(0, Long.class, tickets(entries))
                .execute();
    }

    private static List<Long> tickets(Collection<Entry> entries) {
        return entries.stream().map(Entry::ticket).toList();
    }
}
