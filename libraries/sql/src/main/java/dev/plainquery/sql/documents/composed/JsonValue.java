package dev.plainquery.sql.documents.composed;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Three SQL expressions for one value inside a document. All are null where it is absent.
 *
 * @param json the value as JSON, at least where it is an object or an array
 * @param text the value as text, and null for JSON's null
 * @param shape {@code OBJECT}, {@code ARRAY}, {@code STRING}, {@code BOOLEAN}, {@code NULL}, or else the name of a number's type
 */
public record JsonValue(String json, String text, String shape) {
    /** The first of these that is there. */
    static JsonValue firstOf(List<JsonValue> values) {
        return values.size() == 1
                ? values.getFirst()
                : new JsonValue(
                        first(values, JsonValue::json),
                        first(values, JsonValue::text),
                        first(values, JsonValue::shape));
    }

    private static String first(List<JsonValue> values, Function<JsonValue, String> part) {
        return values.stream().map(part).collect(Collectors.joining(", ", "COALESCE(", ")"));
    }

    public String is(String wanted) {
        return shape + " = '" + wanted + "'";
    }

    public String isNumber() {
        return shape + " NOT IN ('OBJECT', 'ARRAY', 'STRING', 'BOOLEAN', 'NULL')";
    }
}
