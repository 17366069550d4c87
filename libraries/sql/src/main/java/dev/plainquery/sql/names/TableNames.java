package dev.plainquery.sql.names;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.TableName;
import dev.plainquery.sql.tree.Name;
import java.util.List;

/** A table's name as a query writes it. */
public final class TableNames {
    private TableNames() {}

    public static List<Name> qualified(TableName table) {
        return Name.path(table.schema(), table.name());
    }

    /** Without the default schema. */
    public static List<Name> shortest(TableName table, Catalog catalog) {
        return table.schema().equals(catalog.defaultSchema()) ? Name.path(table.name()) : qualified(table);
    }
}
