package dev.plainquery.learning.saved;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.runtime.http.CallerHeader;
import dev.plainquery.runtime.http.Internal;
import dev.plainquery.runtime.http.RequestBodies;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.inject.Singleton;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.util.List;
import org.jboss.resteasy.reactive.ResponseStatus;

@Internal
@Singleton
@RunOnVirtualThread
@Path("/internal/learning/saved-questions")
public final class SavedQuestionsResource {
    private final SavedQuestions questions;

    public record Listing(List<SavedQuestions.Saved> savedQuestions) {}

    SavedQuestionsResource(SavedQuestions questions) {
        this.questions = questions;
    }

    @POST
    @ResponseStatus(201)
    public SavedQuestions.Saved save(@HeaderParam(CallerHeader.NAME) CallerHeader from, byte[] body) {
        return questions.save(from.caller(), RequestBodies.read(body, JsonNode.class));
    }

    @GET
    public Listing list(@HeaderParam(CallerHeader.NAME) CallerHeader from) {
        return new Listing(questions.of(from.caller()));
    }

    @GET
    @Path("{id}")
    public SavedQuestions.Saved open(@HeaderParam(CallerHeader.NAME) CallerHeader from, @PathParam("id") String id) {
        return questions.open(from.caller(), id);
    }

    @DELETE
    @Path("{id}")
    public void delete(@HeaderParam(CallerHeader.NAME) CallerHeader from, @PathParam("id") String id) {
        questions.delete(from.caller(), id);
    }
}
