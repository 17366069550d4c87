package dev.plainquery.sql.checks;

import dev.plainquery.sql.names.ResolvedColumn;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.names.RowSource;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Binary;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Two columns of different sources that a select sets equal, by {@code ON}, {@code USING} or {@code WHERE}. */
record Equality(ResolvedColumn left, RowSource leftSource, ResolvedColumn right, RowSource rightSource) {
    static List<Equality> in(Block block, ResolvedQuery resolved) {
        Stream<Equality> written = block.conditions().stream()
                .flatMap(condition -> condition instanceof Binary binary
                                && binary.operator().equals("=")
                        ? resolved.column(binary.left())
                                .flatMap(left -> resolved.column(binary.right()).map(right -> of(left, right)))
                                .orElseGet(Stream::empty)
                        : Stream.empty());
        return Stream.concat(written, impliedIn(block, resolved).stream()).toList();
    }

    /** Those of {@code USING} and {@code NATURAL}. */
    static List<Equality> impliedIn(Block block, ResolvedQuery resolved) {
        return block.joins().stream()
                .flatMap(join -> resolved.comparedColumns(join).stream())
                .flatMap(pair -> of(pair.getFirst(), pair.getLast()))
                .toList();
    }

    private static Stream<Equality> of(ResolvedColumn first, ResolvedColumn second) {
        ResolvedColumn left = unmerged(first);
        ResolvedColumn right = unmerged(second);
        return left.source().stream()
                .flatMap(leftSource -> right.source().stream()
                        .filter(rightSource -> !rightSource.equals(leftSource))
                        .map(rightSource -> new Equality(left, leftSource, right, rightSource)));
    }

    private static ResolvedColumn unmerged(ResolvedColumn column) {
        return column.kind() == ResolvedColumn.Kind.MERGED
                ? unmerged(column.inputs().getFirst())
                : column;
    }

    Set<RowSource> sources() {
        return Set.of(leftSource, rightSource);
    }

    Expression condition() {
        return new Binary(leftSource.reference(left.name()), "=", rightSource.reference(right.name()));
    }
}
