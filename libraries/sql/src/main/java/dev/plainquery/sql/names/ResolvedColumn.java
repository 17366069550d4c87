package dev.plainquery.sql.names;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Table;
import dev.plainquery.sql.tree.Expression;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A column of one item of a {@code FROM} clause, or an output of one query. Compared by identity. */
public final class ResolvedColumn {
    public enum Kind {
        /** Of a table in the catalog. */
        STORED,
        /** Of a subquery, a common table or a join with an alias; its one input is the column inside. */
        DERIVED,
        /** Made by {@code USING} or {@code NATURAL}; its inputs are the sides whose value it may have. */
        MERGED,
        /** Of a query. A bare column has that as its input, and a set operation has one input for each operand. */
        OUTPUT,
        /** Of a function, or added by a clause. */
        GENERATED,
        /** Taken on trust, because only the database knows the columns of its source. */
        ASSUMED
    }

    private final Kind kind;
    private final String name;
    private final @Nullable RowSource source;
    private final @Nullable Column column;
    private final @Nullable Expression expression;
    private final List<ResolvedColumn> inputs;

    private ResolvedColumn(
            Kind kind,
            String name,
            @Nullable RowSource source,
            @Nullable Column column,
            @Nullable Expression expression,
            List<ResolvedColumn> inputs) {
        this.kind = kind;
        this.name = name;
        this.source = source;
        this.column = column;
        this.expression = expression;
        this.inputs = inputs;
    }

    static ResolvedColumn stored(Column column) {
        return new ResolvedColumn(Kind.STORED, column.name(), null, column, null, List.of());
    }

    static ResolvedColumn of(Kind kind, String name, List<ResolvedColumn> inputs) {
        return new ResolvedColumn(kind, name, null, null, null, inputs);
    }

    static ResolvedColumn output(String name, Expression expression, List<ResolvedColumn> inputs) {
        return new ResolvedColumn(Kind.OUTPUT, name, null, null, expression, inputs);
    }

    ResolvedColumn in(@Nullable RowSource owner, String newName) {
        return new ResolvedColumn(kind, newName, owner, column, expression, inputs);
    }

    public Kind kind() {
        return kind;
    }

    /** What the query calls it; empty for an output with no name. */
    public String name() {
        return name;
    }

    /** Empty for an output and for a merged column. */
    public Optional<RowSource> source() {
        return Optional.ofNullable(source);
    }

    /** For a stored column only; {@link #stored} leads to one. */
    public Optional<Column> column() {
        return Optional.ofNullable(column);
    }

    /** For a stored column only. */
    public Optional<Table> table() {
        return source().flatMap(RowSource::table);
    }

    /** For an output only: the select item's expression, unless it came from a star. */
    public Optional<Expression> expression() {
        return Optional.ofNullable(expression);
    }

    /** The columns whose value this one passes on unchanged. */
    public List<ResolvedColumn> inputs() {
        return inputs;
    }

    /** Where the value comes from, through any subqueries that only pass it on: a table, or an expression. */
    public ResolvedColumn origin() {
        ResolvedColumn origin = this;
        while (origin.inputs.size() == 1) {
            origin = origin.inputs.getFirst();
        }
        return origin;
    }

    /** The {@link #origin}, if that is a column of a table. */
    public Optional<ResolvedColumn> stored() {
        return Optional.of(origin()).filter(origin -> origin.kind == Kind.STORED);
    }
}
