package dev.plainquery.learning.knowledge;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plainquery.catalog.GlossaryEntry;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.json.Json;
import dev.plainquery.learning.LearningSettings;
import dev.plainquery.learning.SqlChecker;
import dev.plainquery.learning.history.ReviewQueue;
import dev.plainquery.learning.revisions.Revision;
import dev.plainquery.learning.revisions.Revisions;
import dev.plainquery.learning.revisions.Vouching;
import dev.plainquery.store.Store;
import dev.plainquery.store.lessons.LessonList;
import dev.plainquery.store.lessons.LessonReader;
import dev.plainquery.store.lessons.Standing;
import dev.plainquery.store.lessons.StoredLesson;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A connection's knowledge as curators list and edit it. */
@Singleton
public final class Knowledge {
    private final LessonReader lessons;
    private final Revisions revisions;
    private final Vouching vouching;
    private final Glossary glossary;
    private final ReviewQueue queue;
    private final SqlChecker checker;
    private final int mostLessons;

    /** @param pending the lessons of ordinary users that wait for a curator, each with the name of its list */
    public record Review(List<ReviewQueue.Item> questions, List<ObjectNode> pending) {}

    public Knowledge(Store store, Revisions revisions, SqlChecker checker, LearningSettings settings) {
        this.lessons = new LessonReader(store);
        this.revisions = revisions;
        this.vouching = new Vouching(settings);
        this.glossary = new Glossary(checker);
        this.queue = new ReviewQueue(store);
        this.checker = checker;
        this.mostLessons = settings.mostLessons();
    }

    /** Every list, verified and newest entries first. */
    public ObjectNode export(Curator curator) {
        ObjectNode document = Json.MAPPER.createObjectNode();
        Stream.of(LessonList.values()).forEach(list -> document.putArray(list.label()));
        listed(curator)
                .forEach(lesson ->
                        document.withArrayProperty(lesson.list().label()).add(entryOf(curator, lesson)));
        document.set(Glossary.LIST, Json.MAPPER.valueToTree(curator.view().glossary()));
        return document;
    }

    /** Replaces the lists that the document holds, all of them or none. */
    public void restore(Curator curator, JsonNode document) {
        if (!curator.caller().isAdministrator()) {
            throw new FailureException(
                    ErrorCode.FORBIDDEN,
                    "Only an administrator may restore knowledge, since that replaces every role's.");
        }
        Restoration restoration =
                new Restoration(curator, glossary, listed(curator).toList(), mostLessons, document);
        revisions.acknowledged(curator.connectionId(), restoration::apply);
    }

    public JsonNode add(Curator curator, String list, JsonNode entry) {
        if (list.equals(Glossary.LIST)) {
            GlossaryEntry term = glossary.read(curator, entry);
            revisions.acknowledged(curator.connectionId(), revision -> glossary.save(revision, curator, term));
            return Json.MAPPER.valueToTree(term);
        }
        StoredLesson lesson = EntryReader.added(
                curator, listCalled(list), entry, sql -> checker.check(curator.snapshot(), curator.caller(), sql));
        revisions.acknowledged(curator.connectionId(), revision -> {
            if (revision.find(lesson.id())
                    .filter(known -> known.standing().compareTo(lesson.standing()) > 0)
                    .isPresent()) {
                throw new FailureException(
                        ErrorCode.CONFLICT,
                        "This entry is verified already.",
                        "Remove it first, or send it as verified.");
            }
            vouching.vouch(revision, lesson);
        });
        return entryOf(curator, lesson);
    }

    public void remove(Curator curator, String list, String id) {
        revisions.acknowledged(curator.connectionId(), revision -> {
            if (!list.equals(Glossary.LIST)) {
                revision.remove(List.of(find(revision, curator, list, id).id()));
            } else if (!glossary.remove(revision, curator, id)) {
                throw missing(list);
            }
        });
    }

    /** Makes a lesson verified, for everyone who shares the view that it was learned in. Its id may change. */
    public JsonNode accept(Curator curator, String list, String id) {
        List<StoredLesson> accepted = new ArrayList<>();
        revisions.acknowledged(curator.connectionId(), revision -> {
            StoredLesson known = find(revision, curator, list, id);
            if (curator.isRetired(known)) {
                throw new FailureException(
                        ErrorCode.CONFLICT,
                        "This entry is retired: the schema or the policy no longer has what it needs.");
            }
            accepted.add(StoredLesson.of(
                            known.lesson(), known.audience().shared(), Standing.VERIFIED, known.needs(), Instant.now())
                    .seen(known.timesSeen()));
            revision.remove(List.of(id));
            vouching.vouch(revision, accepted.getFirst());
        });
        return entryOf(curator, accepted.getFirst());
    }

    public Review review(Curator curator) {
        List<ObjectNode> pending = listed(curator)
                .filter(lesson -> lesson.standing() == Standing.CLAIMED && !curator.isRetired(lesson))
                .map(lesson ->
                        entryOf(curator, lesson).put("list", lesson.list().label()))
                .toList();
        return new Review(queue.of(curator.snapshot(), curator.caller()), pending);
    }

    static LessonList listCalled(String name) {
        return Stream.of(LessonList.values())
                .filter(list -> list.label().equals(name))
                .findFirst()
                .orElseThrow(() -> new FailureException(
                        ErrorCode.NOT_FOUND,
                        "There is no list of lessons called \"" + name + "\".",
                        "The lists are " + Json.write(LessonList.values()) + "."));
    }

    static ObjectNode entryOf(Curator curator, StoredLesson lesson) {
        return EntryWriter.write(lesson, curator.isRetired(lesson));
    }

    /** A retired lesson stays listed only when it is a person's work, which a missing table must not destroy. */
    private Stream<StoredLesson> listed(Curator curator) {
        return lessons.since(curator.connectionId(), 0).saved().stream()
                .filter(curator::sees)
                .filter(lesson -> lesson.standing() != Standing.OBSERVED || !curator.isRetired(lesson))
                .sorted(Comparator.comparing(StoredLesson::standing)
                        .thenComparing(StoredLesson::learnedAt)
                        .thenComparing(StoredLesson::id)
                        .reversed());
    }

    private static StoredLesson find(Revision revision, Curator curator, String list, String id) {
        LessonList named = listCalled(list);
        return Optional.of(id)
                .filter(text -> text.matches("[0-9a-f]+"))
                .flatMap(revision::find)
                .filter(lesson -> lesson.list() == named && curator.sees(lesson))
                .orElseThrow(() -> missing(list));
    }

    private static FailureException missing(String list) {
        return new FailureException(ErrorCode.NOT_FOUND, "The list " + list + " has no entry with this id.");
    }
}
