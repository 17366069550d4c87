package dev.plainquery.sqlgen.lessons;

import dev.plainquery.events.LessonLearned;
import dev.plainquery.runtime.kafka.Dispatcher;
import dev.plainquery.store.Store;
import dev.plainquery.store.lessons.LessonReader;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.reactive.messaging.Incoming;

/** Keeps this replica's lessons current. Each replica is a consumer group of its own, so each gets every signal. */
@Singleton
final class LessonConsumer {
    private final Dispatcher dispatcher;
    private final Lessons lessons;

    LessonConsumer(Dispatcher dispatcher, Lessons lessons) {
        this.dispatcher = dispatcher;
        this.lessons = lessons;
    }

    @Produces
    @Singleton
    static Lessons lessons(Store store) {
        return new Lessons(new LessonReader(store));
    }

    @Incoming("sqlgen-lessons")
    @RunOnVirtualThread
    void on(String record) {
        dispatcher.observe(record, event -> lessons.catchUp((LessonLearned) event));
    }
}
