package dev.plainquery.sql.render;

import dev.plainquery.sql.tree.Expression.Call;
import dev.plainquery.sql.tree.Relation;
import dev.plainquery.sql.tree.Relation.DerivedTable;
import dev.plainquery.sql.tree.Relation.FunctionTable;
import dev.plainquery.sql.tree.Relation.FunctionTable.Placement;
import dev.plainquery.sql.tree.Relation.Join;
import dev.plainquery.sql.tree.Relation.TableReference;

/** Writes the items of a {@code FROM} clause. */
final class RelationWriter {
    private final SqlWriter out;

    RelationWriter(SqlWriter out) {
        this.out = out;
    }

    SqlWriter write(Relation relation) {
        return switch (relation) {
            case TableReference table ->
                out.addIf(table.only(), "ONLY ")
                        .path(table.name())
                        .optional(" AS ", table.alias(), "")
                        .optional(" ", table.sample(), "");
            case DerivedTable derived ->
                out.addIf(derived.lateral(), "LATERAL ").block(derived.query()).optional(" AS ", derived.alias(), "");
            case FunctionTable function -> function(function);
            case Join join -> join(join);
        };
    }

    private SqlWriter function(FunctionTable function) {
        out.addIf(function.lateral(), "LATERAL ");
        if (function.placement() == Placement.COLUMNS_CLAUSE) {
            Call call = function.calls().getFirst();
            out.keywordPath(call.name()).add("(").list(call.arguments());
            out.add(" COLUMNS (").list(function.definitions()).add("))");
        } else {
            boolean several = function.calls().size() > 1;
            out.addIf(several, "ROWS FROM (").list(function.calls()).addIf(several, ")");
        }
        out.addIf(function.ordinality(), " WITH ORDINALITY");
        if (function.placement() == Placement.WITH_CLAUSE) {
            out.optional(" WITH (", function.definitions(), ")");
        }
        out.optional(" AS ", function.alias(), "");
        return function.placement() == Placement.AFTER_ALIAS
                ? out.optional(function.alias() == null ? " AS (" : "(", function.definitions(), ")")
                : out;
    }

    private SqlWriter join(Join join) {
        out.addIf(join.alias() != null, "(");
        write(join.left()).newLine().addIf(join.natural(), "NATURAL ");
        out.add(
                switch (join.kind()) {
                    case INNER -> "JOIN ";
                    case LEFT, RIGHT, FULL, CROSS -> join.kind() + " JOIN ";
                    case CROSS_APPLY -> "CROSS APPLY ";
                    case OUTER_APPLY -> "OUTER APPLY ";
                });
        boolean nested = join.right() instanceof Join && join.right().alias() == null;
        out.addIf(nested, "(").node(join.right()).addIf(nested, ")");
        out.optional(" ON ", join.on(), "")
                .optionalNames(" USING ", join.using())
                .optionalName(" AS ", join.usingAlias());
        return out.optional(") AS ", join.alias(), "");
    }
}
