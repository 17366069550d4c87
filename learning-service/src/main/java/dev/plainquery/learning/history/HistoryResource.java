package dev.plainquery.learning.history;

import dev.plainquery.events.json.Json;
import dev.plainquery.events.requests.ExportNote;
import dev.plainquery.runtime.http.CallerHeader;
import dev.plainquery.runtime.http.Internal;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.inject.Singleton;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.UriInfo;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

@Internal
@Singleton
@RunOnVirtualThread
@Path("/internal/learning")
public final class HistoryResource {
    private final History history;

    public record Queries(
            List<HistoryEntry> queries, @Nullable String next) {}

    HistoryResource(History history) {
        this.history = history;
    }

    @GET
    @Path("queries")
    public Queries queries(@HeaderParam(CallerHeader.NAME) CallerHeader from, UriInfo address) {
        History.Page page = history.of(from.caller(), filterOf(address));
        return new Queries(page.entries(), page.next());
    }

    @GET
    @Path("audit")
    public History.Page audit(@HeaderParam(CallerHeader.NAME) CallerHeader from, UriInfo address) {
        return history.audit(from.caller(), filterOf(address));
    }

    @POST
    @Path("exports")
    public Map<String, String> note(@HeaderParam(CallerHeader.NAME) CallerHeader from, byte[] body) {
        ExportNote export = Json.read(new String(body, StandardCharsets.UTF_8), ExportNote.class);
        history.note(from.caller(), export);
        return Map.of("id", export.id());
    }

    private static History.Filter filterOf(UriInfo address) {
        Function<String, @Nullable String> parameter = name -> {
            String value = address.getQueryParameters().getFirst(name);
            return value == null || value.isEmpty() ? null : value;
        };
        return new History.Filter(
                parameter.apply("connection"),
                parameter.apply("session_id"),
                parameter.apply("user"),
                parameter.apply("status"),
                parameter.apply("before"),
                parameter.apply("limit"));
    }
}
