package dev.plainquery.executor.documents;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.VirtualSource;
import dev.plainquery.catalog.VirtualSource.Role;
import dev.plainquery.catalog.access.OwnFields;
import dev.plainquery.events.errors.SqlErrorKind;
import dev.plainquery.executor.access.GuardedDatabase;
import dev.plainquery.executor.database.Limits;
import dev.plainquery.sql.RejectedSqlException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds which of a role's virtual tables and columns one caller's own rows hold. */
public final class OwnFieldsProbe {
    private static final int MOST_ROWS = 20_000;
    private static final Duration STATEMENT_LIMIT = Duration.ofSeconds(5);

    private OwnFieldsProbe() {}

    /** @param database with the role's view, under the caller's attributes */
    public static OwnFields through(GuardedDatabase database) {
        Catalog catalog = database.view().catalog();
        Map<String, Set<String>> columns = new HashMap<>();
        for (Table table : catalog.tables()) {
            if (table.source() != null && database.view().filtersRows(table.name())) {
                Set<String> own = ownColumns(database, table, table.source());
                if (!own.isEmpty()) {
                    columns.put(catalog.label(table.name()), own);
                }
            }
        }
        return new OwnFields(columns);
    }

    private static Set<String> ownColumns(GuardedDatabase database, Table table, VirtualSource source) {
        List<Column> fields = table.columns().stream()
                .filter(column -> source.origin(column.name()).role() == Role.FIELD)
                .toList();
        Table base = database.view().catalog().table(source.base()).orElseThrow();
        String sql = database.dialect().documents().countPresent(table, base, fields, MOST_ROWS);
        try {
            List<JsonNode> counts =
                    database.read(sql, Limits.of(1, STATEMENT_LIMIT)).values().getFirst();
            // The first count is of the rows, which is also the answer for the columns that are not fields.
            return table.columns().stream()
                    .filter(column -> counts.get(fields.indexOf(column) + 1).asLong() > 0)
                    .map(Column::name)
                    .collect(Collectors.toSet());
        } catch (RejectedSqlException refused) {
            if (refused.error().kind() == SqlErrorKind.UNREACHABLE) {
                throw refused;
            }
            // A missing attribute or a slow table shows nothing, and must not stop questions about other tables.
            return Set.of();
        }
    }
}
