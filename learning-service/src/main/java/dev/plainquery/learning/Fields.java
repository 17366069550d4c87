package dev.plainquery.learning;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.json.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Reads the fields of an object that a user sent, and refuses one that is missing, unknown, too long or ill-typed. */
public final class Fields {
    public static final int LONGEST_NAME = 300;
    public static final int LONGEST_TEXT = 8_000;
    public static final int LONGEST_SQL = 100 * 1024;

    private final JsonNode object;
    private final Set<String> known = new TreeSet<>();

    public Fields(JsonNode object) {
        if (!object.isObject()) {
            throw invalid("An entry must be a JSON object.");
        }
        this.object = object;
    }

    public String required(String name, int longest) {
        return optional(name, longest).orElseThrow(() -> missing(name));
    }

    /** Blank text counts as none. */
    public Optional<String> optional(String name, int longest) {
        return node(name).map(value -> text(name, value, longest)).filter(text -> !text.isEmpty());
    }

    public List<String> texts(String name, int most) {
        JsonNode list = node(name).orElseGet(Json.MAPPER::createArrayNode);
        if (!list.isArray() || list.size() > most) {
            throw invalid("The field \"" + name + "\" must be a list of at most " + most + " texts.");
        }
        return list.valueStream()
                .map(value -> text(name, value, LONGEST_NAME))
                .filter(text -> !text.isEmpty())
                .distinct()
                .toList();
    }

    public <T> Optional<T> typed(String name, Class<T> type) {
        return node(name).map(value -> {
            try {
                return Json.MAPPER.convertValue(value, type);
            } catch (IllegalArgumentException mismatch) {
                String choices = type.isEnum() ? "Use one of " + Json.write(type.getEnumConstants()) + "." : null;
                throw new FailureException(
                        ErrorCode.INVALID_REQUEST,
                        "The field \"" + name + "\" has a value of the wrong kind.",
                        choices);
            }
        });
    }

    public <T> T requiredTyped(String name, Class<T> type) {
        return typed(name, type).orElseThrow(() -> missing(name));
    }

    /** Ends the reading. The ignored fields are those that an export holds and that are worked out afresh. */
    public void refuseOthers(String... ignored) {
        object.properties().stream()
                .map(Map.Entry::getKey)
                .filter(name -> !known.contains(name) && !List.of(ignored).contains(name))
                .findFirst()
                .ifPresent(name -> {
                    throw new FailureException(
                            ErrorCode.INVALID_REQUEST,
                            "The field \"" + name + "\" is not known.",
                            "The fields here are " + String.join(", ", known) + ".");
                });
    }

    public static FailureException invalid(String message) {
        return new FailureException(ErrorCode.INVALID_REQUEST, message);
    }

    private Optional<JsonNode> node(String name) {
        known.add(name);
        return Optional.ofNullable(object.get(name)).filter(value -> !value.isNull());
    }

    private static String text(String name, JsonNode value, int longest) {
        if (!value.isTextual() || value.textValue().length() > longest) {
            throw invalid("The field \"" + name + "\" must be text of at most " + longest + " characters.");
        }
        return value.textValue().strip();
    }

    private static FailureException missing(String name) {
        return invalid("The field \"" + name + "\" is missing.");
    }
}
