package dev.plainquery.gateway.forwarding;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plainquery.events.json.Json;
import dev.plainquery.gateway.http.Fields;
import dev.plainquery.runtime.http.RequestBodies;
import io.netty.handler.codec.http.QueryStringDecoder;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collection;
import java.util.Map;
import org.jboss.resteasy.reactive.server.multipart.FormValue;
import org.jspecify.annotations.Nullable;

/** Turns the three spellings of a request to connect into the one JSON object that the executor reads. */
final class ConnectFields {
    private static final String FILE = "csv_file";
    private static final String ENCODED_FILE = "csv_file_base64";
    private static final String SCHEMAS = "schemas";

    private ConnectFields() {}

    /** The body decides between JSON and a form, since curl calls everything a form. */
    static ObjectNode ofBody(byte @Nullable [] body, @Nullable String contentType) {
        String text = body == null ? "" : new String(body, StandardCharsets.UTF_8).strip();
        if (contentType != null
                && contentType.startsWith(MediaType.APPLICATION_FORM_URLENCODED)
                && !text.startsWith("{")) {
            return ofForm(text);
        }
        ObjectNode fields = RequestBodies.read(body, ObjectNode.class);
        JsonNode file = fields.remove(FILE);
        if (file != null && !file.isNull()) {
            if (!file.isTextual()) {
                throw Fields.invalid("The field \"" + FILE + "\" must be the file's text.");
            }
            add(fields, FILE, file.asText().getBytes(StandardCharsets.UTF_8));
        }
        return fields;
    }

    static ObjectNode ofParts(Map<String, Collection<FormValue>> parts) throws IOException {
        ObjectNode fields = Json.MAPPER.createObjectNode();
        for (Map.Entry<String, Collection<FormValue>> part : parts.entrySet()) {
            for (FormValue value : part.getValue()) {
                add(fields, part.getKey(), bytesOf(value));
            }
        }
        return fields;
    }

    private static ObjectNode ofForm(String form) {
        ObjectNode fields = Json.MAPPER.createObjectNode();
        try {
            // As Latin-1, each escape stays one byte, so a file arrives in whatever encoding it has.
            QueryStringDecoder.builder()
                    .charset(StandardCharsets.ISO_8859_1)
                    .hasPath(false)
                    .semicolonIsNormalChar(true)
                    .build(new String(form.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1))
                    .parameters()
                    .forEach((name, values) ->
                            values.forEach(value -> add(fields, name, value.getBytes(StandardCharsets.ISO_8859_1))));
        } catch (IllegalArgumentException malformed) {
            // Its message quotes the form, password and all.
            throw Fields.invalid("The form is malformed: a % must be written as %25.");
        }
        return fields;
    }

    private static byte[] bytesOf(FormValue value) throws IOException {
        if (!value.isFileItem()) {
            return value.getValue().getBytes(StandardCharsets.UTF_8);
        }
        try (InputStream file = value.getFileItem().getInputStream()) {
            return file.readAllBytes();
        }
    }

    /** A browser sends the fields that were left blank too. */
    private static void add(ObjectNode fields, String name, byte[] value) {
        String text = new String(value, StandardCharsets.UTF_8);
        if (text.isEmpty() && !name.equals("db_password")) {
            return;
        }
        switch (name) {
            case FILE -> fields.put(ENCODED_FILE, Base64.getEncoder().encodeToString(value));
            case SCHEMAS ->
                Arrays.stream(text.split(",")).map(String::strip).forEach(fields.withArrayProperty(SCHEMAS)::add);
            default -> fields.put(name, text);
        }
    }
}
