package dev.plainquery.gateway.signin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.json.Json;
import dev.plainquery.gateway.http.Fields;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What an attribute may hold: a text, a number, a truth value, or a list of those. */
final class AttributeValues {
    private static final int MOST_VALUES = 100_000;
    private static final int MOST_DIGITS = 100;

    private AttributeValues() {}

    /** A null stands for an attribute that is missing, which refuses the queries that need it. */
    static ObjectNode checked(@Nullable ObjectNode attributes) {
        ObjectNode ordered = Json.MAPPER.createObjectNode();
        if (attributes == null) {
            return ordered;
        }
        attributes
                .propertyStream()
                .filter(attribute -> !attribute.getValue().isNull())
                .sorted(Map.Entry.comparingByKey())
                .forEach(attribute -> {
                    String name = Fields.name("attributes", attribute.getKey());
                    if (!isAllowed(attribute.getValue())) {
                        throw Fields.invalid("The attribute \"" + name
                                + "\" must be a text, a number, true, false or a list of those.");
                    }
                    ordered.set(name, attribute.getValue());
                });
        if (ordered.valueStream().mapToInt(value -> Math.max(1, value.size())).sum() > MOST_VALUES) {
            throw new FailureException(ErrorCode.TOO_LARGE, "The attributes hold over 100,000 values.");
        }
        return ordered;
    }

    static boolean isAllowed(JsonNode value) {
        return value.isArray() ? value.valueStream().allMatch(AttributeValues::isScalar) : isScalar(value);
    }

    private static boolean isScalar(JsonNode value) {
        // Numbers are written out in full, and 1e999999999 would fill the memory.
        boolean isModestNumber = value.isIntegralNumber()
                || (value.isNumber() && Math.abs((long) value.decimalValue().scale()) <= MOST_DIGITS);
        return isModestNumber || value.isTextual() || value.isBoolean();
    }
}
