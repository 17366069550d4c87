package dev.plainquery.executor.reports;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.executor.reports.ResultShape.Grain;
import dev.plainquery.executor.reports.ResultShape.Role;
import dev.plainquery.executor.reports.Tally.Extreme;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The answer in words, from computed figures alone. */
final class Prose {
    private static final int MOST_NAMED = 5;

    private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);

    private final Findings findings;
    private final Layout layout;
    private final List<List<JsonNode>> rows;
    private final List<Field> naming;

    private Prose(Findings findings) {
        this.findings = findings;
        this.layout = findings.layout();
        this.rows = findings.rows();
        this.naming = findings.naming();
    }

    static String of(Findings findings) {
        return findings.isEmpty() ? "Nothing matched." : new Prose(findings).text();
    }

    private String text() {
        if (findings.extent() == Findings.Extent.TRUNCATED) {
            return "More rows matched than the " + Wording.exact(BigDecimal.valueOf(rows.size()))
                    + " shown, so no total is given. Narrow the question, or export the whole result.";
        }
        if (layout.grain() == Grain.SUBTOTALS) {
            return "The result has " + Wording.counted(rows.size(), "row") + ", its own subtotals among them.";
        }
        Field measure = layout.measure();
        BigDecimal total = findings.tally().total();
        if (rows.size() == 1
                && (layout.grain() != Grain.GROUPS
                        || layout.labels().isEmpty()
                        || total == null
                        || !findings.isWhole())) {
            return oneRow();
        }
        Extreme smallest = findings.tally().smallest();
        Extreme largest = findings.tally().largest();
        if (measure == null || smallest == null || largest == null || layout.listsThings()) {
            return listing();
        }
        if (measure.mixesCurrencies()) {
            return layout.grain() == Grain.RECORDS ? listing() : byCurrency(measure);
        }
        String spread = rows.size() == 1 ? "" : " " + spread(measure, smallest, largest, total);
        return opening(measure, total) + spread;
    }

    private String oneRow() {
        List<JsonNode> row = rows.getFirst();
        if (row.size() > MOST_NAMED) {
            return layout.labels().isEmpty() ? "1 row matched." : "1 row matched: " + nameOf(row) + ".";
        }
        List<String> statements = layout.fields().stream()
                .map(field -> "the " + field.phrase() + (isPlural(field) ? " are " : " is ")
                        + (field.in(row).isNull() ? "missing" : Wording.value(field, row)))
                .toList();
        return statements.isEmpty() ? "1 row matched." : Wording.capitalised(Wording.listed(statements)) + ".";
    }

    private String listing() {
        String opening = findings.isWhole()
                ? Wording.counted(rows.size(), "row") + " matched"
                : "Showing " + Wording.counted(rows.size(), "row");
        if (layout.labels().isEmpty()) {
            return opening + ".";
        }
        List<String> names =
                rows.stream().limit(MOST_NAMED).map(this::nameOf).collect(Collectors.toCollection(ArrayList::new));
        if (rows.size() > MOST_NAMED) {
            names.add(Wording.exact(BigDecimal.valueOf(rows.size() - MOST_NAMED)) + " more");
        }
        return opening + ": " + Wording.listed(names) + ".";
    }

    private String byCurrency(Field measure) {
        if (naming.size() == 1 && naming.getFirst().isCurrency() && rows.size() <= MOST_NAMED) {
            return "The " + measure.phrase() + (isPlural(measure) ? " are " : " is ")
                    + Wording.listed(rows.stream()
                            .map(row -> Wording.value(measure, row) + " in " + nameOf(row))
                            .toList())
                    + ".";
        }
        return opening(measure, null) + " The amounts "
                + (naming.stream().anyMatch(Field::isCurrency) ? "are" : "may be")
                + " in different currencies, so they are neither added up nor compared.";
    }

    private String opening(Field measure, @Nullable BigDecimal total) {
        String counted = Wording.counted(rows.size(), rowNoun());
        if (total == null) {
            return findings.isWhole() ? "The result has " + counted + "." : "Showing " + counted + ".";
        }
        if (!findings.isWhole()) {
            return "For the " + counted + " shown, and not counting any others, " + subject(measure)
                    + (isPlural(measure) ? " come to " : " comes to ") + Wording.number(total) + ".";
        }
        return Wording.capitalised(subject(measure)) + (isPlural(measure) ? " total " : " totals ")
                + Wording.number(total) + " in " + counted + ".";
    }

    private String spread(Field measure, Extreme smallest, Extreme largest, @Nullable BigDecimal total) {
        if (smallest.value().compareTo(largest.value()) == 0) {
            return (largest.ties() + 1 == rows.size() ? "Each has " : "Each that has a value has ")
                    + Wording.number(largest.value()) + (total == null ? " as its " + measure.phrase() : "") + ".";
        }
        String share = "";
        if (total != null
                && findings.isWhole()
                && layout.grain() == Grain.GROUPS
                && smallest.value().signum() >= 0) {
            share = ", or " + largest.value().multiply(HUNDRED).divide(total, 1, RoundingMode.HALF_UP)
                    + "% of the total";
        }
        return "The highest" + (total == null ? " " + measure.phrase() : "") + (findings.isWhole() ? "" : " shown")
                + " is " + extreme(largest) + share + ", and the lowest " + extreme(smallest) + ".";
    }

    private String extreme(Extreme extreme) {
        String figure = Wording.number(extreme.value());
        if (layout.labels().isEmpty()) {
            return figure;
        }
        // A bare number in brackets would read as a second figure.
        Field first = naming.getFirst();
        String kind = first.role() == Role.IDENTIFIER && first.in(extreme.row()).isNumber() ? first.noun() + " " : "";
        String ties = extreme.ties() == 0 ? "" : " and " + Wording.counted(extreme.ties(), "other");
        return figure + " (" + kind + nameOf(extreme.row()) + ties + ")";
    }

    private String nameOf(List<JsonNode> row) {
        return naming.stream().map(label -> Wording.name(label, row)).collect(Collectors.joining(" / "));
    }

    private String rowNoun() {
        if (layout.grain() == Grain.RECORDS) {
            return "row";
        }
        Field label = layout.labels().size() == 1 ? layout.labels().getFirst() : null;
        return label == null || !isCountable(label.noun()) ? "group" : label.noun();
    }

    /** "3 actives" and "3 date truncs" would not read. */
    private boolean isCountable(String noun) {
        return rows.stream().noneMatch(row -> layout.labels().getFirst().in(row).isBoolean())
                && !Set.of("value", "date trunc", "extract", "date part", "to char", "case", "coalesce")
                        .contains(noun);
    }

    /** "Total amount totals" says it twice. */
    private static String subject(Field measure) {
        List<String> words = measure.words().stream()
                .dropWhile(word -> word.equals("total") || word.equals("sum") || word.equals("of"))
                .toList();
        if (words.isEmpty() || measure.name().startsWith("?")) {
            return "the figure";
        }
        return (measure.role() == Role.COUNT && !isPlural(measure) ? "the " : "") + String.join(" ", words);
    }

    private static boolean isPlural(Field field) {
        List<String> words = field.words();
        return !words.isEmpty()
                && !words.contains("of")
                && !Words.singular(words.getLast()).equals(words.getLast());
    }
}
