package dev.plainquery.executor.documents;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.executor.catalog.SemanticTypes;
import dev.plainquery.executor.documents.FieldMapping.DataType;
import dev.plainquery.sql.documents.DateSpellings;
import dev.plainquery.sql.documents.NumberSpellings;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The sampled values of one field, and the type that they show. */
final class FieldValues {
    static final Pattern DECIMAL_POINT = Pattern.compile(NumberSpellings.DECIMAL_POINT);
    static final Pattern DECIMAL_COMMA = Pattern.compile(NumberSpellings.DECIMAL_COMMA);

    private static final Set<String> PLACEHOLDERS = DataFiles.words(FieldValues.class, "placeholders.txt");
    private static final Set<String> AMOUNT_WORDS = DataFiles.words(FieldValues.class, "amount-words.txt");
    private static final Pattern DATE = Pattern.compile(
            String.join("|", DateSpellings.YEAR_FIRST, DateSpellings.YEAR_LAST, DateSpellings.NAMED_MONTH),
            Pattern.CASE_INSENSITIVE);
    private static final Pattern COMPACT_DATE = Pattern.compile(DateSpellings.COMPACT);
    private static final Pattern TIME = Pattern.compile(DateSpellings.TIME);
    private static final Pattern ZONE = Pattern.compile(":.*(Z|UTC|[-+][0-9:]+) *$");
    private static final Pattern TRUTH = Pattern.compile("(?i)true|false|yes|no");
    private static final Pattern DIGITS = Pattern.compile("[0-9]+");

    /** Postcodes and account numbers, which lose their meaning as numbers. */
    private static final Pattern CODE = Pattern.compile("0[0-9]+|[0-9]{10,}|\\+[0-9 ]{8,}");

    private final List<JsonNode> values;

    FieldValues(List<JsonNode> sampled) {
        this.values = sampled.stream()
                .filter(value -> !value.isNull()
                        && !(value.isTextual()
                                && (value.asText().isBlank()
                                        || PLACEHOLDERS.contains(
                                                value.asText().strip().toLowerCase(Locale.ROOT)))))
                .toList();
    }

    List<String> texts() {
        return values.stream().filter(JsonNode::isTextual).map(JsonNode::asText).toList();
    }

    /** @param namesIdentifier whether the field's name is that of an identifier or a secret */
    DataType type(String name, boolean namesIdentifier) {
        List<String> words = Words.stems(name);
        boolean namesDate = words.contains("date");
        if (share(value -> value.isBoolean() || matches(TRUTH, value)) > 0.8) {
            return DataType.BOOLEAN;
        }
        double dates = share(value -> matches(DATE, value) || (namesDate && matches(COMPACT_DATE, value)));
        if (dates > (namesDate ? 0.25 : 0.5)) {
            return DataType.DATE;
        }
        boolean namesAmount = !words.isEmpty() && AMOUNT_WORDS.contains(words.getLast());
        if (namesAmount) {
            return values.isEmpty() || share(FieldValues::isNumber) >= 0.25 ? DataType.NUMBER : DataType.TEXT;
        }
        if (texts().stream()
                .anyMatch(text -> namesIdentifier || CODE.matcher(text).matches())) {
            return DataType.TEXT;
        }
        // Bare digits among words are sizes or labels more often than amounts.
        boolean figures =
                values.stream().anyMatch(value -> value.isNumber() || (isNumber(value) && !matches(DIGITS, value)));
        return share(FieldValues::isNumber) > (figures ? 0.5 : 0.9) ? DataType.NUMBER : DataType.TEXT;
    }

    /** A date, unless most values give a time of day too. */
    ValueType dateType() {
        if (share(value -> TIME.matcher(value.asText()).find()) <= 0.5) {
            return ValueType.DATE;
        }
        return share(value -> ZONE.matcher(value.asText()).find()) > 0
                ? ValueType.TIMESTAMP_WITH_ZONE
                : ValueType.TIMESTAMP;
    }

    SemanticTypes.TextEvidence asText() {
        return new SemanticTypes.TextEvidence(
                values.size(),
                Set.copyOf(values).size(),
                values.stream()
                        .mapToInt(value -> value.asText().length())
                        .average()
                        .orElse(0));
    }

    private static boolean isNumber(JsonNode value) {
        return value.isNumber() || matches(DECIMAL_POINT, value) || matches(DECIMAL_COMMA, value);
    }

    private static boolean matches(Pattern pattern, JsonNode value) {
        String text = value.asText();
        return text.length() <= NumberSpellings.MOST_CHARACTERS
                && pattern.matcher(text).matches();
    }

    private double share(Predicate<JsonNode> test) {
        return values.isEmpty() ? 0 : (double) values.stream().filter(test).count() / values.size();
    }
}
