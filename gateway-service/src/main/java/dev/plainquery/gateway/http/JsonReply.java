package dev.plainquery.gateway.http;

import dev.plainquery.events.json.Json;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.nio.charset.StandardCharsets;

/** Replies in the API's spelling of JSON, whatever the client says that it accepts. */
public final class JsonReply {
    private JsonReply() {}

    public static Response ok(Object body) {
        return of(200, body).build();
    }

    public static Response.ResponseBuilder of(int status, Object body) {
        return Response.status(status)
                .type(MediaType.APPLICATION_JSON_TYPE)
                .entity(Json.write(body).getBytes(StandardCharsets.UTF_8));
    }
}
