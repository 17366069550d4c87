package dev.plainquery.sql.checks;

import static dev.plainquery.sql.checks.ProbeQueries.COUNT;
import static dev.plainquery.sql.checks.ProbeQueries.ONE;
import static dev.plainquery.sql.checks.ProbeQueries.SAMPLE;
import static dev.plainquery.sql.checks.ProbeQueries.first;
import static dev.plainquery.sql.checks.ProbeQueries.firstValues;
import static dev.plainquery.sql.checks.ProbeQueries.grouped;
import static dev.plainquery.sql.checks.ProbeQueries.isNotNull;
import static dev.plainquery.sql.checks.ProbeQueries.rowsOf;
import static dev.plainquery.sql.checks.ProbeQueries.select;
import static dev.plainquery.sql.checks.ProbeQueries.value;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Relationship;
import dev.plainquery.catalog.Table;
import dev.plainquery.events.query.Warning;
import dev.plainquery.sql.names.ResolvedColumn;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.names.RowSource;
import dev.plainquery.sql.names.TableNames;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Binary;
import dev.plainquery.sql.tree.Expression.Case;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Expression.Exists;
import dev.plainquery.sql.tree.Expression.Literal;
import dev.plainquery.sql.tree.Part.When;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import dev.plainquery.sql.tree.Relation;
import dev.plainquery.sql.tree.Relation.TableReference;
import dev.plainquery.sql.tree.Trees;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds a join on columns that are not related, or on part of a key. */
final class UnrelatedJoins {
    private static final int VALUES_COMPARED = 100;

    private final Inspection inspection;
    private final Keys keys;

    UnrelatedJoins(Inspection inspection) {
        this.inspection = inspection;
        this.keys = new Keys(inspection.resolved().catalog());
    }

    Stream<Finding> find() {
        return inspection.blocks().stream()
                .flatMap(block -> Equality.in(block, inspection.resolved()).stream()
                        .collect(Collectors.groupingBy(Equality::sources, LinkedHashMap::new, Collectors.toList()))
                        .values()
                        .stream()
                        .flatMap(link -> partOfKey(block, link).or(() -> unrelated(link)).stream()));
    }

    /** Beside one sound equality, any other between the same two sources is only a filter. */
    private Optional<Finding> unrelated(List<Equality> link) {
        if (!link.stream().allMatch(this::isUnrelated)) {
            return Optional.empty();
        }
        Field left = Field.of(link.getFirst().left()).orElseThrow();
        Field right = Field.of(link.getFirst().right()).orElseThrow();
        return Optional.of(new Finding(
                Warning.Code.UNRELATED_JOIN,
                "Rows are matched by " + left.label() + " and " + right.label()
                        + ", which do not refer to the same thing, so any matches are probably chance.",
                keys.remedy(left.table().name(), right.table().name()),
                ""));
    }

    private boolean isUnrelated(Equality equality) {
        Field left = inspection.field(equality.left()).orElse(null);
        Field right = inspection.field(equality.right()).orElse(null);
        if (left == null || right == null || left.column().type().hasDate() || keys.agree(left, right)) {
            return false;
        }
        if (keys.clash(left, right)) {
            return true;
        }
        // Where a policy keeps rows back, related columns may share few values.
        return Stream.of(left, right)
                        .noneMatch(field ->
                                inspection.view().filtersRows(field.table().name()))
                && isMostlyAbsent(left, right)
                && isMostlyAbsent(right, left);
    }

    private boolean isMostlyAbsent(Field field, Field other) {
        SqlQuery sample = first(
                VALUES_COMPARED,
                select(List.of(field.reference()), field.from(), List.of(isNotNull(field.reference()))));
        Exists matched =
                new Exists(select(List.of(ONE), other.from(), List.of(new Binary(other.reference(), "=", value(0)))));
        Expression mark = new Case(null, List.of(new When(matched, ONE)), Literal.number(0));
        return inspection
                .rows(select(List.of(mark), rowsOf(sample), List.of()))
                .filter(rows ->
                        rows.stream().mapToInt(row -> row.getFirst().asInt()).sum() * 2 < rows.size())
                .isPresent();
    }

    private Optional<Finding> partOfKey(Block block, List<Equality> link) {
        Equality first = link.getFirst();
        return partOfKey(block, link, first.leftSource(), first.rightSource())
                .or(() -> partOfKey(block, link, first.rightSource(), first.leftSource()));
    }

    private Optional<Finding> partOfKey(
            Block block, List<Equality> link, RowSource childSource, RowSource parentSource) {
        Table child = childSource.table().orElse(null);
        Table parent = parentSource.table().orElse(null);
        if (child == null || parent == null || child.name().equals(parent.name())) {
            return Optional.empty();
        }
        Set<String> joined = namesIn(link.stream().flatMap(each -> Stream.of(each.left(), each.right())), parentSource);
        for (Relationship key : compositeKeys(child, parent)) {
            if (!key.toColumns().containsAll(joined)) {
                continue;
            }
            Set<String> tested = testedColumns(block, parentSource);
            List<String> missing = key.toColumns().stream()
                    .filter(name -> !tested.contains(name))
                    .toList();
            if (!missing.isEmpty() && !parent.isUniqueOn(tested) && hasTwins(parent, key, missing)) {
                return Optional.of(new Finding(
                        Warning.Code.UNRELATED_JOIN,
                        inspection.label(childSource) + " is joined to " + inspection.label(parentSource)
                                + " on only part of its key, without " + String.join(" and ", missing)
                                + ", so rows are matched that do not belong together.",
                        "Join on " + Keys.spell(key) + ".",
                        ""));
            }
        }
        return Optional.empty();
    }

    /** Where none is declared, a table that repeats another's whole key is taken to refer to it. */
    private static List<Relationship> compositeKeys(Table child, Table parent) {
        List<Relationship> declared = child.foreignKeys().stream()
                .filter(key -> key.to().equals(parent.name()))
                .toList();
        List<String> key = parent.primaryKey();
        boolean implied = declared.isEmpty()
                && key.stream().allMatch(name -> child.column(name).isPresent());
        return (implied ? List.of(new Relationship(child.name(), key, parent.name(), key, false)) : declared)
                .stream().filter(each -> each.toColumns().size() > 1).toList();
    }

    private Set<String> testedColumns(Block block, RowSource source) {
        ResolvedQuery resolved = inspection.resolved();
        return namesIn(
                Stream.concat(
                        Equality.impliedIn(block, resolved).stream()
                                .flatMap(each -> Stream.of(each.left(), each.right())),
                        block.conditions().stream()
                                .flatMap(condition -> Trees.find(condition, ColumnReference.class).stream())
                                .flatMap(reference -> resolved.column(reference).stream())),
                source);
    }

    private static Set<String> namesIn(Stream<ResolvedColumn> columns, RowSource source) {
        return columns.filter(column -> column.source().equals(Optional.of(source)))
                .flatMap(column -> column.column().stream())
                .map(Column::name)
                .collect(Collectors.toSet());
    }

    /** Whether the part of the key that is used leaves some rows alike; so it is taken to, if the data cannot say. */
    private boolean hasTwins(Table parent, Relationship key, List<String> missing) {
        List<ColumnReference> used = key.toColumns().stream()
                .filter(name -> !missing.contains(name))
                .map(ColumnReference::of)
                .toList();
        List<Relation> table = List.of(TableReference.of(TableNames.qualified(parent.name()), null));
        SqlQuery sizes = grouped(
                List.of(COUNT),
                rowsOf(first(SAMPLE, select(used, table, List.of()))),
                List.of(),
                firstValues(used.size()));
        return inspection
                .anyRow(rowsOf(sizes), List.of(new Binary(value(0), ">", ONE)))
                .orElse(true);
    }
}
