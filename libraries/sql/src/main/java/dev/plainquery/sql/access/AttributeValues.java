package dev.plainquery.sql.access;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.SqlErrorKind;
import dev.plainquery.sql.RejectedSqlException;
import dev.plainquery.sql.tree.Expression.Literal;
import dev.plainquery.sql.tree.Expression.Parameter;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns a caller's attributes into literals of the type that they are compared with. A value of another type is
 * refused here, because the database's own error would quote it.
 */
final class AttributeValues {
    private static final Pattern WHOLE_NUMBER = Pattern.compile("-?\\d{1,38}");
    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,38}(\\.\\d{1,38})?([eE][+-]?\\d{1,3})?");
    private static final Pattern UUID_TEXT = Pattern.compile("\\p{XDigit}{8}(-?\\p{XDigit}{4}){3}-?\\p{XDigit}{12}");
    private static final Pattern DATE = Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)([T ][\\d:.]+(Z|[+-][\\d:]+)?)?");

    private final JsonNode attributes;
    private final IdentityHashMap<Parameter, Column> comparedColumns;

    AttributeValues(JsonNode attributes, IdentityHashMap<Parameter, Column> comparedColumns) {
        this.attributes = attributes;
        this.comparedColumns = comparedColumns;
    }

    boolean isList(Parameter parameter) {
        return attribute(parameter).isArray();
    }

    /** The items of a list, or the one value. */
    List<Literal> all(Parameter parameter) {
        JsonNode attribute = attribute(parameter);
        Column column = comparedColumns.get(parameter);
        List<Literal> literals = new ArrayList<>();
        for (JsonNode value : attribute.isArray() ? attribute : List.of(attribute)) {
            if (value.isNull() || value.isContainerNode() || value.asText().indexOf('\0') >= 0) {
                throw unfit(parameter);
            }
            literals.add(literal(value, column).orElseThrow(() -> unfit(parameter)));
        }
        return literals;
    }

    private JsonNode attribute(Parameter parameter) {
        if (!attributes.hasNonNull(parameter.name())) {
            throw refusal("The access rules need the attribute \"" + parameter.name() + "\", which this caller lacks.");
        }
        return attributes.get(parameter.name());
    }

    private static Optional<Literal> literal(JsonNode value, @Nullable Column column) {
        String text = value.asText();
        Literal number = new Literal(Literal.Kind.NUMBER, text);
        Literal string = Literal.text(text);
        return switch (column == null ? typeOf(value) : column.type()) {
            case INTEGER ->
                Optional.of(number).filter(literal -> WHOLE_NUMBER.matcher(text).matches());
            case DECIMAL, FLOAT ->
                Optional.of(number).filter(literal -> NUMBER.matcher(text).matches());
            case BOOLEAN ->
                Optional.of(Literal.truth(text.equals("true")))
                        .filter(literal -> literal.value().equalsIgnoreCase(text));
            case UUID ->
                Optional.of(string).filter(literal -> UUID_TEXT.matcher(text).matches());
            case ENUM ->
                Optional.of(string)
                        .filter(literal -> column != null && column.enumLabels().contains(text));
            case DATE, TIMESTAMP, TIMESTAMP_WITH_ZONE -> Optional.of(string).filter(literal -> isDate(text));
            case TEXT, TIME, INTERVAL, JSON, ARRAY, BINARY, OTHER -> Optional.of(string);
        };
    }

    private static ValueType typeOf(JsonNode value) {
        if (value.isNumber()) {
            return ValueType.DECIMAL;
        }
        return value.isBoolean() ? ValueType.BOOLEAN : ValueType.TEXT;
    }

    private static boolean isDate(String text) {
        Matcher date = DATE.matcher(text);
        try {
            return date.matches() && LocalDate.parse(date.group(1)).getYear() > 0;
        } catch (DateTimeParseException exception) {
            return false;
        }
    }

    static RejectedSqlException unfit(Parameter parameter) {
        return refusal(
                "The caller's attribute \"" + parameter.name() + "\" is not of the type that the access rules need.");
    }

    private static RejectedSqlException refusal(String message) {
        return RejectedSqlException.of(
                SqlErrorKind.PERMISSION,
                ErrorCode.MISSING_ATTRIBUTE,
                message,
                "Set it on the key, in the token's claims or in on_behalf_of.",
                List.of());
    }
}
