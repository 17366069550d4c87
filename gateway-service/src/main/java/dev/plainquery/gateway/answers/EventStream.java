package dev.plainquery.gateway.answers;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plainquery.events.json.Json;
import dev.plainquery.gateway.ledger.Ledger;
import dev.plainquery.gateway.ledger.QueryState;
import dev.plainquery.gateway.ledger.ShownCheckpoint;
import dev.plainquery.runtime.http.Writes;
import io.vertx.core.http.HttpServerRequest;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * One client's stream. It holds no thread and no connection to Redis: each wake-up reads what is new and writes it, and
 * nothing more is read until the client has taken that.
 */
final class EventStream {
    private static final Logger LOG = Logger.getLogger(EventStream.class);
    private static final String HEARTBEAT = ": still working\n\n";

    private final String queryId;
    private final Ledger ledger;
    private final Answers answers;
    private final HttpServerRequest request;
    private final AtomicInteger wakeups = new AtomicInteger();
    private final CompletableFuture<Void> finished = new CompletableFuture<>();
    private @Nullable String lastStep;

    EventStream(String queryId, @Nullable String lastStep, Ledger ledger, Answers answers, HttpServerRequest request) {
        this.queryId = queryId;
        this.lastStep = lastStep;
        this.ledger = ledger;
        this.answers = answers;
        this.request = request;
    }

    CompletableFuture<Void> finished() {
        return finished;
    }

    void wake() {
        if (wakeups.getAndIncrement() == 0) {
            Thread.startVirtualThread(this::catchUp);
        }
    }

    /** The count never returns to zero once the stream is over, so no later wake-up starts it again. */
    private void catchUp() {
        try {
            for (int seen = wakeups.get(); seen > 0; seen = wakeups.addAndGet(-seen)) {
                if (sendNews()) {
                    request.response().end();
                    finished.complete(null);
                    return;
                }
            }
        } catch (IOException | RuntimeException failure) {
            LOG.debugf(
                    "The stream of query %s was broken off: %s",
                    queryId, failure.getClass().getName());
            Writes.breakOff(request);
            finished.complete(null);
        }
    }

    /** True when the answer has been sent. The state is read first, since no step is added after an ending. */
    private boolean sendNews() throws IOException {
        QueryState state = ledger.find(queryId).orElseThrow(Ledger::missing);
        StringBuilder events = new StringBuilder();
        for (Ledger.Step step : ledger.stepsAfter(queryId, lastStep)) {
            events.append("id: ").append(step.id()).append('\n').append(eventOf(step));
            lastStep = step.id();
        }
        boolean hasEnded = state instanceof QueryState.Ended;
        if (hasEnded) {
            events.append(event("answer", answers.of(state)));
        }
        byte[] bytes = (events.isEmpty() ? HEARTBEAT : events.toString()).getBytes(StandardCharsets.UTF_8);
        Writes.send(request.response(), bytes, bytes.length);
        return hasEnded;
    }

    /** A replay includes checkpoints that were decided long ago, which a client must not ask about again. */
    private String eventOf(Ledger.Step step) {
        String json = step.fields().get("checkpoint");
        if (json == null) {
            return event("progress", step.fields());
        }
        ObjectNode checkpoint = Json.read(json, ObjectNode.class);
        boolean isPending = ledger.find(queryId).orElse(null) instanceof QueryState.Paused pause
                && ShownCheckpoint.of(pause).id().equals(checkpoint.path("id").asText());
        return event("checkpoint", checkpoint.put("pending", isPending));
    }

    /** A line break can only be white space in JSON, such as in a stored document, but would end the event's data. */
    private static String event(String name, Object data) {
        return "event: " + name + "\ndata: "
                + Json.write(data).replace('\n', ' ').replace('\r', ' ') + "\n\n";
    }
}
