package dev.plainquery.executor.profiling;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.ColumnProfile;
import dev.plainquery.catalog.ColumnProfile.Coverage;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.executor.catalog.SemanticTypes;
import dev.plainquery.executor.catalog.Sensitivity;
import dev.plainquery.sql.dialect.engine.Cells;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The values that a sample holds for one column, and what they show. */
final class ColumnSample {
    /** A longer value is not something that a question names. */
    static final int LONGEST_VALUE = 200;

    private static final int COMMON_VALUES = 10;
    private static final int LONGEST_COMMON_VALUE = 80;
    /** With a few addresses among its values a column is only mixed; with this share, that is what it is for. */
    private static final double SENSITIVE_SHARE = 0.3;

    private final Table table;
    private final Column column;
    private final int rows;
    private final List<JsonNode> cells;
    private final Map<String, Long> counts;
    private final Set<String> sensitive;

    ColumnSample(Table table, Column column, List<JsonNode> sampled) {
        this.table = table;
        this.column = column;
        this.rows = sampled.size();
        this.cells = sampled.stream().filter(cell -> !cell.isNull()).toList();
        this.counts = cells.stream().collect(Collectors.groupingBy(Cells::text, Collectors.counting()));
        this.sensitive = column.type() == ValueType.TEXT || column.type().isNumber()
                ? counts.keySet().stream().filter(Sensitivity::byLook).collect(Collectors.toSet())
                : Set.of();
    }

    static boolean isSearchable(String value) {
        return value.length() <= LONGEST_VALUE && !Sensitivity.byLook(value);
    }

    Set<String> distinctValues() {
        return counts.keySet();
    }

    SemanticType semanticType() {
        // Ids often look like digests. Such a column is still a key, though its values are left out one by one.
        boolean calledId = column.name().toLowerCase(Locale.ROOT).endsWith("id")
                && SemanticTypes.of(table, column) == SemanticType.IDENTIFIER;
        if (!calledId && sensitive.size() > counts.size() * SENSITIVE_SHARE) {
            return SemanticType.SENSITIVE;
        }
        if (column.type() != ValueType.TEXT) {
            return SemanticTypes.of(table, column);
        }
        double meanLength = cells.stream()
                .mapToInt(cell -> cell.asText().length())
                .average()
                .orElse(0);
        return SemanticTypes.ofSampledText(
                table, column, new SemanticTypes.TextEvidence(cells.size(), counts.size(), meanLength));
    }

    /** @param stored the column's values, of which the sample may have missed the rare ones */
    ColumnProfile profile(SemanticType semanticType, Coverage coverage, List<String> stored) {
        double distinctShare = cells.isEmpty() ? 0 : (double) counts.size() / cells.size();
        double nullShare = rows == 0 ? 0 : (double) (rows - cells.size()) / rows;
        if (semanticType == SemanticType.SENSITIVE) {
            return new ColumnProfile(distinctShare, nullShare, null, null, List.of(), Coverage.NONE);
        }
        List<String> ordered = ordered();
        return new ColumnProfile(
                distinctShare,
                nullShare,
                ordered.isEmpty() ? null : ordered.getFirst(),
                ordered.isEmpty() ? null : ordered.getLast(),
                commonValues(stored),
                coverage);
    }

    /** The least and the greatest value, for the types that have a range, leaving out infinities and the like. */
    private List<String> ordered() {
        Comparator<JsonNode> order = column.type().isNumber()
                ? Comparator.comparing(JsonNode::decimalValue)
                : Comparator.comparing(cell -> cell.asText().replace("Z", ""));
        List<JsonNode> ranged = cells.stream()
                .filter(cell -> cell.isNumber()
                        || (column.type().hasDate()
                                && Character.isDigit(cell.asText().charAt(0))))
                .filter(cell -> sensitive.isEmpty() || !sensitive.contains(Cells.text(cell)))
                .toList();
        return Stream.concat(ranged.stream().min(order).stream(), ranged.stream().max(order).stream())
                .map(Cells::text)
                .toList();
    }

    private List<String> commonValues(List<String> stored) {
        boolean fewNumbers =
                column.type() == ValueType.INTEGER && counts.size() <= COMMON_VALUES && counts.size() < cells.size();
        if (!column.type().isTextual() && column.type() != ValueType.BOOLEAN && !fewNumbers) {
            return List.of();
        }
        Stream<String> sampled = counts.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey);
        return Stream.concat(sampled, stored.stream().filter(value -> !counts.containsKey(value)))
                .filter(value ->
                        value.length() <= LONGEST_COMMON_VALUE && !value.isBlank() && !sensitive.contains(value))
                .limit(COMMON_VALUES)
                .toList();
    }
}
