package dev.plainquery.sqlgen.lessons;

import dev.plainquery.events.LessonLearned;
import dev.plainquery.events.Topic;
import dev.plainquery.runtime.kafka.Dispatcher;
import dev.plainquery.runtime.kafka.Subscription;
import dev.plainquery.store.Store;
import dev.plainquery.store.lessons.LessonReader;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

/** Keeps this replica's lessons current. It reads those from before its start from the store. */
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

    @Produces
    Subscription signals() {
        return Subscription.ofEveryReplica(
                record -> dispatcher.observe(record, event -> lessons.catchUp((LessonLearned) event)),
                Topic.LESSON_LEARNED);
    }
}
