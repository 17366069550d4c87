package dev.plainquery.gateway.asking;

import dev.plainquery.gateway.answers.Answer;
import dev.plainquery.gateway.answers.Waiting;
import dev.plainquery.gateway.http.JsonReply;
import dev.plainquery.gateway.ledger.QueryState;
import dev.plainquery.gateway.signin.Audience;
import dev.plainquery.gateway.signin.OpenTo;
import dev.plainquery.gateway.signin.SignedIn;
import dev.plainquery.runtime.http.RequestBodies;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import org.jspecify.annotations.Nullable;

@Path("/database")
@OpenTo(Audience.ASKERS)
@RunOnVirtualThread
public final class WaitingResource {
    private final SignedIn signedIn;
    private final Intake intake;
    private final Waiting waiting;

    WaitingResource(SignedIn signedIn, Intake intake, Waiting waiting) {
        this.signedIn = signedIn;
        this.intake = intake;
        this.waiting = waiting;
    }

    @POST
    @Path("query")
    public Response write(@HeaderParam("Idempotency-Key") @Nullable String key, byte[] body) {
        return answer(QueryRequest.Mode.WRITE_ONLY, key, body);
    }

    @POST
    @Path("query-and-execute")
    public Response writeAndRun(@HeaderParam("Idempotency-Key") @Nullable String key, byte[] body) {
        return answer(QueryRequest.Mode.ANY, key, body);
    }

    @POST
    @Path("execute-sql")
    public Response run(@HeaderParam("Idempotency-Key") @Nullable String key, byte[] body) {
        return answer(QueryRequest.Mode.GIVEN_SQL, key, body);
    }

    private Response answer(QueryRequest.Mode mode, @Nullable String key, byte[] body) {
        QueryState accepted =
                intake.accept(signedIn.identity(), RequestBodies.read(body, QueryRequest.class), mode, key);
        Answer answer = waiting.answerTo(accepted.query());
        return JsonReply.of(answer.httpStatus(), answer).build();
    }
}
