package dev.plainquery.runtime.kafka;

import dev.plainquery.events.Event;
import dev.plainquery.events.EventCodec;
import dev.plainquery.events.QueryConcluded;
import dev.plainquery.events.QueryEvent;
import dev.plainquery.events.Topic;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.Failure;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.runtime.observe.QuestionMetrics;
import dev.plainquery.runtime.observe.WithoutMessages;
import dev.plainquery.store.redis.Progress;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jboss.logging.Logger;
import org.jboss.logging.MDC;
import org.jspecify.annotations.Nullable;

/** Runs a handler on a Kafka record, such that no record and no exception stops a consumer or loses a question. */
@Singleton
public final class Dispatcher {
    private static final Logger LOG = Logger.getLogger(Dispatcher.class);
    private static final String LOG_KEY = "query_id";

    private final EventBus bus;
    private final MeterRegistry meters;
    private final Map<Topic, Timer> stageTimers = new ConcurrentHashMap<>();

    Dispatcher(EventBus bus, MeterRegistry meters) {
        this.bus = bus;
        this.meters = meters;
    }

    /** For a worker, which turns each event into the next. Its exception becomes the query's final event. */
    public void advance(@Nullable String record, Function<QueryEvent, QueryEvent> worker) {
        handle(record, event -> {
            QueryEvent step = (QueryEvent) event;
            try {
                publish(stageTimer(step.topic()).record(() -> Outages.outlast(() -> worker.apply(step))));
            } catch (Progress.QueryEnded ended) {
                LOG.debug("The query had ended already");
            } catch (RuntimeException | StackOverflowError exception) {
                publish(QueryConcluded.failed(step.query(), step.trail(), failureOf(step, exception), null));
            }
        });
    }

    /** For a consumer at the end of the way. A record that it cannot handle goes to dead letters. */
    public void observe(@Nullable String record, Consumer<Event> consumer) {
        handle(record, event -> outlasting(event, consumer));
    }

    private void handle(@Nullable String record, Consumer<Event> handler) {
        try {
            Event event = EventCodec.decode(record);
            if (event instanceof QueryEvent step) {
                MDC.put(LOG_KEY, step.query().id());
            }
            handler.accept(event);
        } catch (RuntimeException exception) {
            LOG.error("A record could not be handled and goes to dead letters", WithoutMessages.of(exception));
            meters.counter("plainquery.dead.letters").increment();
            bus.deadLetter(record);
        } finally {
            MDC.remove(LOG_KEY);
        }
    }

    private void publish(Event event) {
        outlasting(event, bus::publish);
    }

    private static void outlasting(Event event, Consumer<Event> action) {
        Outages.outlast(() -> {
            action.accept(event);
            return event;
        });
    }

    private Timer stageTimer(Topic topic) {
        return stageTimers.computeIfAbsent(
                topic,
                key -> QuestionMetrics.timer("plainquery.stage")
                        .tag("topic", key.kafkaName())
                        .register(meters));
    }

    private static Failure failureOf(QueryEvent step, Throwable exception) {
        if (exception instanceof FailureException known) {
            return known.failure();
        }
        LOG.errorf(
                WithoutMessages.of(exception),
                "Query %s failed on %s",
                step.key(),
                step.topic().kafkaName());
        return Outages.isOutage(exception)
                ? new Failure(
                        ErrorCode.SERVICE_UNAVAILABLE,
                        "Plainquery's own store or Redis is not answering.",
                        "Try again shortly.")
                : new Failure(
                        ErrorCode.INTERNAL_ERROR,
                        "Plainquery could not finish this question.",
                        "The log has the cause under query " + step.key() + ".");
    }
}
