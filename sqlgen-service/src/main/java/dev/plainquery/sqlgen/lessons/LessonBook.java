package dev.plainquery.sqlgen.lessons;

import dev.plainquery.store.lessons.Audience;
import dev.plainquery.store.lessons.LessonList;
import dev.plainquery.store.lessons.LessonSource;
import dev.plainquery.store.lessons.StoredLesson;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** One connection's lessons, as this replica holds them. */
final class LessonBook {
    /** A signal from the learning service can be missed, so a book this old is checked against the store when used. */
    private static final Duration TRUSTED_FOR = Duration.ofSeconds(1);

    private static final int SPARE_ENTRIES = 1_000;

    private final UUID connectionId;
    private final LessonSource source;
    private final ReentrantLock loading = new ReentrantLock();
    private final ReentrantReadWriteLock access = new ReentrantReadWriteLock();
    private final Map<String, StoredLesson> byId = new LinkedHashMap<>();
    private final Map<Shelf, WordIndex> shelves = new EnumMap<>(Shelf.class);
    private final Set<LessonList> listsInUse = EnumSet.noneOf(LessonList.class);
    private int withdrawn;
    private long revision;
    private volatile long knowledgeVersion = -1;
    private volatile Instant checkedAt = Instant.EPOCH;

    LessonBook(UUID connectionId, LessonSource source) {
        this.connectionId = connectionId;
        this.source = source;
    }

    /** Reads the book once it holds every change that the API had acknowledged at this version. */
    <T> T readAt(long wantedVersion, Supplier<T> reading) {
        if (knowledgeVersion < wantedVersion) {
            loadIf(() -> knowledgeVersion < wantedVersion);
        } else if (isDue() && !loading.isLocked()) {
            loadIf(this::isDue);
        }
        access.readLock().lock();
        try {
            return reading.get();
        } finally {
            access.readLock().unlock();
        }
    }

    void catchUp(long wantedRevision) {
        loadIf(() -> revision < wantedRevision);
    }

    /** False spares a caller the digests that a look-up takes. */
    boolean mayHold(LessonList list) {
        return listsInUse.contains(list);
    }

    Optional<StoredLesson> find(LessonList list, Audience audience, String identity) {
        return Optional.ofNullable(byId.get(StoredLesson.idOf(list, audience, identity)));
    }

    List<WordIndex.Hit> search(
            Shelf shelf, List<String> words, double leastScore, int most, Predicate<WordIndex.Hit> test) {
        WordIndex index = shelves.get(shelf);
        return index == null ? List.of() : index.search(words, leastScore, most, test);
    }

    private boolean isDue() {
        return Instant.now().isAfter(checkedAt.plus(TRUSTED_FOR));
    }

    private void loadIf(BooleanSupplier behind) {
        loading.lock();
        try {
            if (behind.getAsBoolean()) {
                apply(source.since(connectionId, revision));
            }
        } finally {
            loading.unlock();
        }
    }

    private void apply(LessonSource.Changes changes) {
        access.writeLock().lock();
        try {
            if (changes.whole()) {
                byId.clear();
                shelves.clear();
            }
            changes.removed().forEach(this::withdraw);
            changes.saved().stream()
                    .sorted(Comparator.comparing(StoredLesson::learnedAt))
                    .forEach(lesson -> {
                        withdraw(lesson.id());
                        byId.put(lesson.id(), lesson);
                        listsInUse.add(lesson.list());
                        shelve(lesson);
                    });
            if (withdrawn > byId.size() + SPARE_ENTRIES) {
                withdrawn = 0;
                shelves.clear();
                byId.values().forEach(this::shelve);
            }
            revision = changes.revision();
            knowledgeVersion = changes.knowledgeVersion();
            checkedAt = Instant.now();
        } finally {
            access.writeLock().unlock();
        }
    }

    private void withdraw(String id) {
        if (byId.remove(id) != null) {
            withdrawn++;
            shelves.values().forEach(index -> index.remove(id));
        }
    }

    private void shelve(StoredLesson lesson) {
        Shelf.placesOf(lesson)
                .forEach((shelf, words) -> shelves.computeIfAbsent(shelf, unused -> new WordIndex())
                        .add(lesson, words));
    }
}
