package dev.plainquery.gateway.answers;

import dev.plainquery.gateway.http.Fields;
import dev.plainquery.gateway.ledger.Ledger;
import dev.plainquery.gateway.ledger.Wakeups;
import dev.plainquery.store.redis.Progress;
import io.vertx.core.Vertx;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Opens server-sent event streams. */
@Singleton
public final class EventStreams {
    private static final Duration HEARTBEAT = Duration.ofSeconds(10);
    private static final Pattern STEP_ID = Pattern.compile("\\d{1,18}-\\d{1,18}");

    private final Ledger ledger;
    private final Progress progress;
    private final Wakeups wakeups;
    private final Answers answers;
    private final Vertx vertx;

    EventStreams(Ledger ledger, Progress progress, Wakeups wakeups, Answers answers, Vertx vertx) {
        this.ledger = ledger;
        this.progress = progress;
        this.wakeups = wakeups;
        this.answers = answers;
        this.vertx = vertx;
    }

    /** Returns at once. */
    public void open(String queryId, @Nullable String lastEventId, RoutingContext request, Runnable whenOver) {
        String lastStep = lastEventId == null || lastEventId.isBlank() ? null : lastEventId;
        if (lastStep != null && !STEP_ID.matcher(lastStep).matches()) {
            throw Fields.invalid("Last-Event-ID is not the id of an event.");
        }
        progress.follow(queryId);
        request.response()
                .setChunked(true)
                .putHeader("Content-Type", "text/event-stream; charset=utf-8")
                .putHeader("Cache-Control", "no-cache")
                .putHeader("X-Accel-Buffering", "no");
        EventStream stream = new EventStream(queryId, lastStep, ledger, answers, request.request());
        Wakeups.Watch watch = wakeups.onChange(queryId, stream::wake);
        long heartbeats = vertx.setPeriodic(HEARTBEAT.toMillis(), timer -> stream.wake());
        request.response().closeHandler(clientGone -> stream.finished().complete(null));
        var unused = stream.finished().whenComplete((nothing, failure) -> {
            watch.close();
            vertx.cancelTimer(heartbeats);
            whenOver.run();
        });
        stream.wake();
    }
}
