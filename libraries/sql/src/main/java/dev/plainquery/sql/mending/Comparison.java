package dev.plainquery.sql.mending;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.TableName;
import dev.plainquery.sql.names.ResolvedColumn;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Binary;
import dev.plainquery.sql.tree.Expression.Case;
import dev.plainquery.sql.tree.Expression.InList;
import dev.plainquery.sql.tree.Expression.Like;
import dev.plainquery.sql.tree.Expression.Literal;
import dev.plainquery.sql.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** A test of whether a column of a table equals a value. */
record Comparison(TableName table, Column column, Expression value) {
    static List<Comparison> in(ResolvedQuery resolved) {
        List<Comparison> found = new ArrayList<>();
        BiConsumer<Expression, Expression> add = (subject, value) -> resolved.column(subject)
                .flatMap(ResolvedColumn::stored)
                .ifPresent(stored -> found.add(new Comparison(
                        stored.table().orElseThrow().name(), stored.column().orElseThrow(), value)));
        for (Expression test : Trees.find(resolved.query(), Expression.class)) {
            if (test instanceof Binary binary
                    && (binary.operator().equals("=") || binary.operator().equals("<>"))) {
                add.accept(binary.left(), binary.right());
                add.accept(binary.right(), binary.left());
            } else if (test instanceof Like like && isEquality(like)) {
                add.accept(like.operand(), like.pattern());
            } else if (test instanceof InList list) {
                list.items().forEach(item -> add.accept(list.operand(), item));
            } else if (test instanceof Case choice && choice.operand() != null) {
                Expression operand = choice.operand();
                choice.branches().forEach(branch -> add.accept(operand, branch.condition()));
            }
        }
        return found;
    }

    private static boolean isEquality(Like like) {
        return like.operator().equals("LIKE")
                && like.escape() == null
                && like.pattern() instanceof Literal pattern
                && pattern.value().chars().noneMatch(character -> "%_[\\".indexOf(character) >= 0);
    }
}
