package dev.plainquery.sqlgen.lessons;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.events.LessonLearned;
import dev.plainquery.events.QueryEvent;
import dev.plainquery.events.errors.SqlError;
import dev.plainquery.events.query.Draft;
import dev.plainquery.events.query.Query;
import dev.plainquery.sqlgen.values.ValueFinder;
import dev.plainquery.store.lessons.Basis;
import dev.plainquery.store.lessons.LessonSource;
import dev.plainquery.store.lessons.Meaning;
import dev.plainquery.store.lessons.Standing;
import dev.plainquery.store.lessons.StoredLesson;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What has been learned about each connection, as one caller may use it. */
public final class Lessons {
    private final LessonSource source;
    private final Cache<UUID, LessonBook> books =
            Caffeine.newBuilder().expireAfterAccess(Duration.ofHours(6)).build();

    public Lessons(LessonSource source) {
        this.source = source;
    }

    /**
     * The query of a solved question that means the same as this one.
     *
     * @param meaning the question in full, where it is asked within a conversation and that is known
     * @param model the name of the model that would otherwise write the query
     */
    public Optional<Draft> recall(
            QueryEvent step, Snapshot snapshot, @Nullable String meaning, @Nullable String model, ValueFinder values) {
        Query query = step.query();
        Meaning asked = Meaning.of(step, meaning).orElse(null);
        if (asked == null || query.options().fresh()) {
            return Optional.empty();
        }
        Asker asker = askerOf(query, snapshot);
        Recall recall = new Recall(asker, query, asked);
        // Values may have to be confirmed by the executor, which must not happen while the book is held.
        Optional<StoredLesson> same = read(query, () -> recall.sameQuestion(model)).stream()
                .filter(stored -> recall.namesSameValues(stored, values))
                .findFirst();
        if (same.isPresent() && same.get().standing() != Standing.OBSERVED) {
            return same.map(recall::draftOf);
        }
        return read(query, recall::templates).stream()
                .flatMap(solution -> recall.withOtherValues(solution, values).stream())
                .filter(draft -> !read(
                        query, () -> asker.rejected(asked, draft.candidates().getFirst())))
                .findFirst()
                .or(() -> same.map(recall::draftOf));
    }

    /** Similar solved questions, failures to avoid, and what the question's words have meant before. */
    public Advice forQuestion(Query query, Snapshot snapshot) {
        return read(query, new Adviser(askerOf(query, snapshot), query)::onQuestion);
    }

    /** What has mended errors like this one. */
    public Advice forError(Query query, Snapshot snapshot, SqlError error) {
        Adviser adviser = new Adviser(askerOf(query, snapshot), query);
        return read(query, () -> adviser.onError(error));
    }

    /** The {@code writer} of a draft that this model wrote from this snapshot. */
    public String writer(Snapshot snapshot, String model) {
        return Basis.of(snapshot, model);
    }

    /** Loads new lessons ahead of the next question, for a connection that this replica has been asked about. */
    void catchUp(LessonLearned learned) {
        LessonBook book = books.getIfPresent(learned.connectionId());
        if (book != null) {
            book.catchUp(learned.revision());
        }
    }

    private <T> T read(Query query, Supplier<T> reading) {
        return bookOf(query).readAt(query.connection().knowledgeVersion(), reading);
    }

    private Asker askerOf(Query query, Snapshot snapshot) {
        return new Asker(bookOf(query), snapshot, query.caller());
    }

    private LessonBook bookOf(Query query) {
        return books.get(query.connection().id(), id -> new LessonBook(id, source));
    }
}
