package dev.plainquery.sql.checks;

import static dev.plainquery.sql.checks.ProbeQueries.SAMPLE;
import static dev.plainquery.sql.checks.ProbeQueries.first;
import static dev.plainquery.sql.checks.ProbeQueries.firstValues;
import static dev.plainquery.sql.checks.ProbeQueries.grouped;
import static dev.plainquery.sql.checks.ProbeQueries.isNotNull;
import static dev.plainquery.sql.checks.ProbeQueries.rowsOf;
import static dev.plainquery.sql.checks.ProbeQueries.select;

import dev.plainquery.catalog.ColumnProfile;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.events.query.Warning;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Call;
import dev.plainquery.sql.tree.Expression.Like;
import dev.plainquery.sql.tree.Expression.Literal;
import dev.plainquery.sql.tree.Expression.Logical;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds a filter on a text that its column does not hold, and the stored values that are near it. */
final class ValuesNotFound {
    private static final int MOST_NEAR = 5;
    private static final int LONGEST_VALUE = 200;
    private static final int LETTERS_SOUGHT = 3;

    private final Inspection inspection;

    ValuesNotFound(Inspection inspection) {
        this.inspection = inspection;
    }

    Stream<Finding> find() {
        return inspection.blocks().stream().flatMap(block -> {
            Set<Expression> filters = Collections.newSetFromMap(new IdentityHashMap<>());
            block.conditions().forEach(condition -> addAlternatives(condition, filters));
            return block.find(Expression.class).stream()
                    .flatMap(condition -> TextTest.in(condition, inspection))
                    .flatMap(test -> check(test, filters.contains(test.condition()) && !test.negated()).stream());
        });
    }

    private static void addAlternatives(Expression condition, Set<Expression> filters) {
        filters.add(condition);
        if (condition instanceof Logical logical) {
            logical.operands().forEach(operand -> addAlternatives(operand, filters));
        }
    }

    /** @param selects false for a value that is left out or sorted into a class, which need not occur at all */
    private Optional<Finding> check(TextTest test, boolean selects) {
        Field field = test.field();
        ColumnProfile profile = field.column().profile();
        if ((profile != null && profile.commonValues().contains(test.value()))
                || inspection.anyRow(field.from(), List.of(test.onTable())).orElse(true)
                || inspection.isDefined(test.condition())) {
            return Optional.empty();
        }
        List<String> stored = storedValues(field, test.value());
        List<String> near = nearest(test.value(), stored);
        if (near.isEmpty() && !selects) {
            return Optional.empty();
        }
        boolean restricted = inspection.view().filtersRows(field.table().name());
        return Optional.of(new Finding(
                Warning.Code.VALUE_NOT_FOUND,
                "No row " + (restricted ? "that you may see " : "") + "has \"" + test.value() + "\" in " + field.label()
                        + ".",
                "Check its spelling, and that this is the right column.",
                "",
                new Finding.Missing(
                        field.table().name(),
                        test.value(),
                        near.isEmpty() && stored.size() <= MOST_NEAR ? stored : near)));
    }

    private List<String> storedValues(Field field, String wanted) {
        SemanticType kind = field.column().semanticType();
        if (kind == SemanticType.SENSITIVE || wanted.length() > LONGEST_VALUE) {
            return List.of();
        }
        List<String> values = distinct(field, isNotNull(field.reference()));
        String letters = wanted.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N} ]", "_");
        if (values.size() < Probes.MOST_ROWS || letters.length() < LETTERS_SOUGHT) {
            return values;
        }
        // Of a large column, those that hold it, then those that start or end alike: one slip leaves one end whole.
        return Stream.of(
                        "%" + letters + "%",
                        letters.substring(0, Math.max(LETTERS_SOUGHT, letters.length() / 2)) + "%",
                        "%" + letters.substring(letters.length() / 2))
                .map(pattern ->
                        new Like(Call.of("lower", field.reference()), false, "LIKE", Literal.text(pattern), null))
                .flatMap(like -> distinct(field, like).stream())
                .distinct()
                .toList();
    }

    private List<String> distinct(Field field, Expression condition) {
        SqlQuery sample = first(SAMPLE, select(List.of(field.reference()), field.from(), List.of(condition)));
        return inspection
                .rows(first(Probes.MOST_ROWS, grouped(firstValues(1), rowsOf(sample), List.of(), firstValues(1))))
                .orElse(List.of())
                .stream()
                .map(row -> row.getFirst().asText())
                .sorted()
                .toList();
    }

    private static List<String> nearest(String wanted, List<String> stored) {
        String folded = Words.fold(wanted).strip();
        record Ranked(String value, int distance) {}
        List<Ranked> near = new ArrayList<>();
        for (String value : stored) {
            if (value.isBlank() || value.length() > LONGEST_VALUE) {
                continue;
            }
            String other = Words.fold(value).strip();
            int distance = Words.editDistance(folded, other);
            if (distance <= (Math.max(folded.length(), other.length()) + 1) / 4
                    || isShortFor(folded, other)
                    || isShortFor(other, folded)) {
                near.add(new Ranked(value, distance));
            }
        }
        return near.stream()
                .sorted(Comparator.comparingInt(Ranked::distance))
                .limit(MOST_NEAR)
                .map(Ranked::value)
                .toList();
    }

    /** As a word or the start of one, or by initials. */
    private static boolean isShortFor(String part, String whole) {
        List<String> words = Words.split(whole);
        String initials = words.stream().map(word -> word.substring(0, 1)).collect(Collectors.joining());
        return (part.length() >= LETTERS_SOUGHT && (" " + whole).contains(" " + part))
                || (words.size() > 1 && part.startsWith(initials) && part.length() <= initials.length() + 1);
    }
}
