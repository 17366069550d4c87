package dev.plainquery.learning.outcomes;

import dev.plainquery.events.json.Json;
import dev.plainquery.events.requests.Feedback;
import dev.plainquery.runtime.http.CallerHeader;
import dev.plainquery.runtime.http.Internal;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.inject.Singleton;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.nio.charset.StandardCharsets;

@Internal
@Singleton
@RunOnVirtualThread
@Path("/internal/learning/feedback")
public final class FeedbackResource {
    private final FeedbackDesk desk;

    FeedbackResource(FeedbackDesk desk) {
        this.desk = desk;
    }

    @POST
    public FeedbackDesk.Receipt take(@HeaderParam(CallerHeader.NAME) CallerHeader from, byte[] body) {
        return desk.take(from.caller(), Json.read(new String(body, StandardCharsets.UTF_8), Feedback.class));
    }
}
