package dev.plainquery.sql.definitions;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.sql.names.ResolvedColumn;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.names.RowSource;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Binary;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Expression.InList;
import dev.plainquery.sql.tree.Expression.IsTest;
import dev.plainquery.sql.tree.Expression.Literal;
import dev.plainquery.sql.tree.Node;
import dev.plainquery.sql.tree.Trees;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells whether a question, or the query for it, asks for the rows that one condition of a default filter leaves out. */
final class AskedRows {
    private static final Map<String, String> CUES = DataFiles.pairs(AskedRows.class, "cues.txt");

    private final ResolvedQuery resolved;
    private final List<String> words;

    AskedRows(ResolvedQuery resolved, String question) {
        this.resolved = resolved;
        this.words = Words.stems(question);
    }

    /** @param columns those of the sources' table that the condition reads */
    boolean include(List<RowSource> sources, Expression condition, List<Column> columns) {
        return isWaivedInWords(condition, columns)
                || sources.stream().anyMatch(source -> isAskedBySql(source, condition, columns));
    }

    /** "Including cancelled ones" leaves no trace in the SQL. */
    private boolean isWaivedInWords(Expression condition, List<Column> columns) {
        Stream<String> names = isFlag(condition, columns)
                ? columns.stream().map(Column::name)
                : Stream.concat(
                                literals(condition).stream().map(Literal::value),
                                columns.stream().flatMap(AskedRows::knownValues))
                        .filter(value ->
                                !isPositive(condition) || !literals(condition).contains(Literal.text(value)));
        Set<String> marks = names.flatMap(name -> Words.stems(name).stream())
                .filter(word -> !cues("filler").contains(word))
                .collect(Collectors.toSet());
        return IntStream.range(0, words.size())
                .filter(position -> marks.contains(words.get(position)))
                .mapToObj(position -> words.subList(Math.max(0, position - 4), Math.min(words.size(), position + 4)))
                .anyMatch(near -> !Collections.disjoint(near, cues("either"))
                        || (!Collections.disjoint(near, cues("including"))
                                && Collections.disjoint(near, cues("excluding"))));
    }

    private static List<String> cues(String kind) {
        return Words.stems(Objects.requireNonNull(CUES.get(kind)));
    }

    private static Stream<String> knownValues(Column column) {
        return Stream.concat(
                column.enumLabels().stream(),
                Stream.ofNullable(column.profile()).flatMap(profile -> profile.commonValues().stream()));
    }

    private boolean isAskedBySql(RowSource source, Expression condition, List<Column> columns) {
        Expression shape = Formula.shape(condition);
        Predicate<Node> isColumn = node -> node instanceof ColumnReference reference
                && resolved.column(reference)
                        .flatMap(ResolvedColumn::stored)
                        .filter(stored -> stored.source().equals(Optional.of(source)))
                        .flatMap(ResolvedColumn::column)
                        .filter(column -> columns.stream().map(Column::name).anyMatch(column.name()::equals))
                        .isPresent();
        List<Expression> tests = new ArrayList<>();
        Trees.walk(resolved.query(), node -> {
            if (node instanceof Expression expression
                    && Trees.children(node).stream().anyMatch(isColumn)) {
                tests.add(expression);
            }
            return true;
        });
        if (isFlag(condition, columns)) {
            long repeats = tests.stream()
                    .filter(test -> Formula.shape(test).equals(shape))
                    .count();
            return Trees.find(resolved.query(), Node.class).stream()
                            .filter(isColumn)
                            .count()
                    > repeats;
        }
        Set<Literal> named = literals(condition);
        return tests.stream()
                .filter(test -> !Formula.shape(test).equals(shape))
                .anyMatch(test -> (isPositive(condition) && isPositive(test))
                        ? !named.containsAll(literals(test))
                        : !Collections.disjoint(named, literals(test)));
    }

    /** A column such as {@code deleted} or {@code deleted_at} has no use but to tell these rows from the others. */
    private static boolean isFlag(Expression condition, List<Column> columns) {
        return (condition instanceof IsTest test && !test.negated())
                || columns.stream()
                        .allMatch(column ->
                                column.type() == ValueType.BOOLEAN || column.semanticType() == SemanticType.FLAG);
    }

    private static boolean isPositive(Expression test) {
        return (test instanceof Binary binary && binary.operator().equals("="))
                || (test instanceof InList list && !list.negated());
    }

    private static Set<Literal> literals(Expression expression) {
        return new HashSet<>(Trees.findOutsideSubqueries(expression, Literal.class));
    }
}
