package dev.plainquery.sql.render;

import dev.plainquery.sql.dialect.Feature;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Literal;
import dev.plainquery.sql.tree.Part;
import dev.plainquery.sql.tree.Part.Alias;
import dev.plainquery.sql.tree.Part.ColumnDefinition;
import dev.plainquery.sql.tree.Part.CommonTable;
import dev.plainquery.sql.tree.Part.Frame;
import dev.plainquery.sql.tree.Part.FrameBound;
import dev.plainquery.sql.tree.Part.Index;
import dev.plainquery.sql.tree.Part.Keyword;
import dev.plainquery.sql.tree.Part.NamedWindow;
import dev.plainquery.sql.tree.Part.RowLimit;
import dev.plainquery.sql.tree.Part.Sample;
import dev.plainquery.sql.tree.Part.SelectItem;
import dev.plainquery.sql.tree.Part.SortKey;
import dev.plainquery.sql.tree.Part.Traversal;
import dev.plainquery.sql.tree.Part.TypeName;
import dev.plainquery.sql.tree.Part.When;
import dev.plainquery.sql.tree.Part.Window;
import java.util.Locale;
import java.util.Objects;

/** Writes the small pieces of clauses. */
final class PartWriter {
    /** For a database that has no offset without a count. */
    private static final Literal EVERY_ROW = Literal.number(Long.MAX_VALUE);

    private final SqlWriter out;

    PartWriter(SqlWriter out) {
        this.out = out;
    }

    SqlWriter write(Part part) {
        return switch (part) {
            case CommonTable table -> commonTable(table);
            case Traversal traversal ->
                out.add(traversal.keywords() + " ")
                        .names(traversal.columns())
                        .optionalName(" SET ", traversal.mark())
                        .optionalName(" USING ", traversal.path());
            case SelectItem item -> out.node(item.expression()).optionalName(" AS ", item.alias());
            case SortKey key ->
                out.node(key.expression())
                        .addIf(key.descending(), " DESC")
                        .addIf(
                                key.nullsFirst() != null,
                                Objects.equals(key.nullsFirst(), true) ? " NULLS FIRST" : " NULLS LAST");
            case RowLimit limit -> limit(limit);
            case Alias alias -> out.name(alias.name()).optionalNames("", alias.columns());
            case ColumnDefinition column ->
                out.name(column.name())
                        .optional(" ", column.type(), "")
                        .addIf(!column.options().isEmpty(), " ")
                        .words(column.options(), out::node);
            case Sample sample ->
                out.optional("TABLESAMPLE " + sample.method() + " (", sample.size(), ")")
                        .optional(" REPEATABLE (", sample.seed(), ")");
            case Window window -> window(window);
            case NamedWindow named -> out.name(named.name()).add(" AS ").node(named.window());
            case Frame frame ->
                out.add(frame.unit())
                        .add(frame.end() == null ? " " : " BETWEEN ")
                        .node(frame.start())
                        .optional(" AND ", frame.end(), "")
                        .addIf(frame.exclusion() != null, " EXCLUDE " + frame.exclusion());
            case FrameBound bound -> out.optional("", bound.distance(), " ").add(bound.keywords());
            case When when ->
                out.add("WHEN ").node(when.condition()).add(" THEN ").node(when.result());
            case Index index ->
                out.add("[")
                        .optional("", index.lower(), "")
                        .addIf(index.slice(), ":")
                        .optional("", index.upper(), "")
                        .add("]");
            case TypeName type ->
                out.keywordPath(type.name())
                        .addIf(!type.modifiers().isEmpty(), "(" + String.join(", ", type.modifiers()) + ")")
                        .addIf(!type.suffix().isEmpty(), " " + type.suffix().toLowerCase(Locale.ROOT))
                        .add("[]".repeat(type.dimensions()));
            case Keyword keyword -> out.add(keyword.text());
        };
    }

    private SqlWriter commonTable(CommonTable table) {
        out.name(table.name()).optionalNames("", table.columns()).add(" AS ");
        if (table.materialized() != null) {
            out.add(table.materialized() ? "MATERIALIZED " : "NOT MATERIALIZED ");
        }
        out.block(table.query());
        table.traversals().forEach(traversal -> out.add(" ").node(traversal));
        return out;
    }

    private SqlWriter limit(RowLimit limit) {
        Expression count = limit.count();
        boolean top = out.grammar().has(Feature.TOP);
        if (top && limit.offset() == null) {
            return out.optional("TOP (", count, ")")
                    .addIf(limit.percent(), " PERCENT")
                    .addIf(limit.withTies(), " WITH TIES");
        }
        if (top || limit.withTies()) {
            boolean simple = count instanceof Literal;
            String unit = top || limit.offset() instanceof Literal ? " ROWS" : "";
            return out.optional("OFFSET ", limit.offset(), count == null ? unit : unit + " ")
                    .optional(simple ? "FETCH FIRST " : "FETCH FIRST (", count, simple ? " ROWS" : ") ROWS")
                    .addIf(count != null, limit.withTies() ? " WITH TIES" : " ONLY");
        }
        if (count == null && out.grammar().has(Feature.LIMIT_WITH_COMMA)) {
            count = EVERY_ROW;
        }
        return out.optional("LIMIT ", count, "").optional(count == null ? "OFFSET " : " OFFSET ", limit.offset(), "");
    }

    private SqlWriter window(Window window) {
        String gap = window.base() == null ? "" : " ";
        out.add("(").optionalName("", window.base()).optional(gap + "PARTITION BY ", window.partitionBy(), "");
        gap = window.partitionBy().isEmpty() ? gap : " ";
        out.optional(gap + "ORDER BY ", window.orderBy(), "");
        gap = window.orderBy().isEmpty() ? gap : " ";
        return out.optional(gap, window.frame(), "").add(")");
    }
}
