package dev.plainquery.sql.checks;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Table;
import dev.plainquery.sql.names.ResolvedColumn;
import dev.plainquery.sql.names.TableNames;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Relation;
import dev.plainquery.sql.tree.Relation.TableReference;
import java.util.List;
import java.util.Optional;

/** A column of a table in the catalog. */
record Field(Table table, Column column) {
    /** The one whose value a column has, through any subqueries that only pass it on. */
    static Optional<Field> of(ResolvedColumn column) {
        return column.stored()
                .map(stored ->
                        new Field(stored.table().orElseThrow(), stored.column().orElseThrow()));
    }

    List<Relation> from() {
        return List.of(TableReference.of(TableNames.qualified(table.name()), null));
    }

    ColumnReference reference() {
        return ColumnReference.of(column.name());
    }

    /** Equal for two fields exactly when they are one column, and cheap to compare. */
    List<Object> identity() {
        return List.of(table.name(), column.name());
    }

    String label() {
        return table.name().name() + "." + column.name();
    }
}
