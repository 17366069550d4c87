package dev.plainquery.sql.names;

import dev.plainquery.catalog.Table;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Part.Alias;
import dev.plainquery.sql.tree.Part.CommonTable;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import dev.plainquery.sql.tree.Relation;
import dev.plainquery.sql.tree.Relation.DerivedTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One item of a {@code FROM} clause, and its columns. Two uses of a table are two sources. */
public final class RowSource {
    private final Relation relation;
    private final @Nullable Name name;
    private final @Nullable Table table;
    private final @Nullable CommonTable commonTable;
    private final List<ResolvedColumn> columns = new ArrayList<>();
    private final boolean open;

    RowSource(
            Relation relation,
            @Nullable Name name,
            @Nullable Table table,
            @Nullable CommonTable commonTable,
            Columns content) {
        this.relation = relation;
        this.name = name;
        this.table = table;
        this.commonTable = commonTable;
        this.open = content.open();
        Alias alias = relation.alias();
        content.renamed(alias == null ? List.of() : alias.columns())
                .list()
                .forEach(column -> columns.add(column.in(this, column.name())));
    }

    public Relation relation() {
        return relation;
    }

    /** What qualifies its columns; empty for a subquery with no alias. */
    public Optional<Name> name() {
        return Optional.ofNullable(name);
    }

    /** The table of the caller's view that it reads directly. */
    public Optional<Table> table() {
        return Optional.ofNullable(table);
    }

    public Optional<CommonTable> commonTable() {
        return Optional.ofNullable(commonTable);
    }

    /** The query of a subquery or of a common table. */
    public Optional<SqlQuery> query() {
        return relation instanceof DerivedTable derived
                ? Optional.of(derived.query())
                : commonTable().map(CommonTable::query);
    }

    public List<ResolvedColumn> columns() {
        return Collections.unmodifiableList(columns);
    }

    /** Whether it may have columns that only the database knows. */
    public boolean isOpen() {
        return open;
    }

    /** A reference to one of its columns. */
    public ColumnReference reference(String column) {
        return new ColumnReference(
                Stream.concat(name().stream(), Stream.of(Name.of(column))).toList());
    }
}
