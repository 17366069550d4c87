package dev.plainquery.runtime.http;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.Failure;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.json.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what users send, strictly: a misspelt field in a policy must not pass for one that was left out. */
public final class RequestBodies {
    private RequestBodies() {}

    public static <T> T read(byte @Nullable [] body, Class<T> type) {
        try {
            T value = body == null || body.length == 0
                    ? null
                    : Json.MAPPER
                            .readerFor(type)
                            .with(
                                    DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES,
                                    DeserializationFeature.FAIL_ON_TRAILING_TOKENS,
                                    DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
                            .with(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
                            .readValue(body);
            if (value == null) {
                throw new FailureException(
                        ErrorCode.INVALID_REQUEST, "The request has no body.", "Send a JSON object.");
            }
            return value;
        } catch (JsonProcessingException exception) {
            throw unreadable(exception);
        } catch (IOException exception) {
            throw new FailureException(
                    new Failure(ErrorCode.INVALID_REQUEST, "The body is not UTF-8 text.", null), exception);
        }
    }

    /** For fields that have been read, and added to or taken from since. */
    public static <T> T convert(JsonNode fields, Class<T> type) {
        return read(Json.write(fields).getBytes(StandardCharsets.UTF_8), type);
    }

    /** Jackson's own messages quote the input, which may hold a password. */
    static FailureException unreadable(JsonProcessingException exception) {
        return switch (exception) {
            case UnrecognizedPropertyException unknown ->
                invalid(
                        "The field \"" + fieldOf(unknown) + "\" is not known.",
                        "The fields here are " + sorted(unknown.getKnownPropertyIds().stream()) + ".");
            case MismatchedInputException mismatch
            when !mismatch.getPath().isEmpty() ->
                invalid(
                        "The field \"" + fieldOf(mismatch) + "\" has a value of the wrong kind.",
                        choices(mismatch.getTargetType()));
            case MismatchedInputException mismatch -> invalid("The body must be one JSON object.", null);
            case StreamConstraintsException limit ->
                invalid("The JSON is nested too deeply, or holds too long a value.", null);
            default -> invalid("The body is malformed JSON" + placeOf(exception.getLocation()) + ".", null);
        };
    }

    private static String fieldOf(JsonMappingException exception) {
        return exception.getPath().stream()
                .map(JsonMappingException.Reference::getFieldName)
                .filter(Objects::nonNull)
                .collect(Collectors.joining("."));
    }

    private static @Nullable String choices(@Nullable Class<?> type) {
        return type != null && type.isEnum()
                ? "Use one of " + sorted(Arrays.stream(type.getEnumConstants())) + "."
                : null;
    }

    private static String sorted(Stream<?> names) {
        return names.map(name -> name.toString().toLowerCase(Locale.ROOT))
                .sorted()
                .collect(Collectors.joining(", "));
    }

    private static String placeOf(@Nullable JsonLocation location) {
        return location == null ? "" : " at line " + location.getLineNr() + ", column " + location.getColumnNr();
    }

    private static FailureException invalid(String message, @Nullable String hint) {
        return new FailureException(ErrorCode.INVALID_REQUEST, message, hint);
    }
}
