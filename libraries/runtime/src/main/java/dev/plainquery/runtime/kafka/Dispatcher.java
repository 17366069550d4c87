package dev.plainquery.runtime.kafka;

import dev.plainquery.events.Event;
import dev.plainquery.events.EventCodec;
import dev.plainquery.events.QueryConcluded;
import dev.plainquery.events.QueryEvent;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.Failure;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.store.redis.Progress;
import jakarta.inject.Singleton;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Runs a handler on a Kafka record, such that no record and no exception stops a consumer or loses a question. */
@Singleton
public final class Dispatcher {
    private static final Logger LOG = Logger.getLogger(Dispatcher.class);

    private final EventBus bus;

    Dispatcher(EventBus bus) {
        this.bus = bus;
    }

    /** For a worker, which turns each event into the next. Its exception becomes the query's final event. */
    public void advance(@Nullable String record, Function<QueryEvent, QueryEvent> worker) {
        observe(record, event -> {
            QueryEvent step = (QueryEvent) event;
            try {
                bus.publish(worker.apply(step));
            } catch (Progress.QueryEnded ended) {
                LOG.debugf("Query %s had ended already", step.key());
            } catch (RuntimeException | StackOverflowError exception) {
                bus.publish(QueryConcluded.failed(step.query(), step.trail(), failureOf(step, exception), null));
            }
        });
    }

    /** For a consumer at the end of the way. A record that it cannot handle goes to dead letters. */
    public void observe(@Nullable String record, Consumer<Event> consumer) {
        try {
            consumer.accept(EventCodec.decode(Objects.requireNonNull(record, "The record is empty")));
        } catch (RuntimeException exception) {
            LOG.error("A record could not be handled and goes to dead letters", exception);
            bus.deadLetter(record);
        }
    }

    private static Failure failureOf(QueryEvent step, Throwable exception) {
        if (exception instanceof FailureException known) {
            return known.failure();
        }
        LOG.errorf(exception, "Query %s failed on %s", step.key(), step.topic().kafkaName());
        return new Failure(
                ErrorCode.INTERNAL_ERROR,
                "Plainquery could not finish this question.",
                "The log has the cause under query " + step.key() + ".");
    }
}
