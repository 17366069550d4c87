package dev.plainquery.learning.knowledge;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.catalog.GlossaryEntry;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.Failure;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.learning.Fields;
import dev.plainquery.learning.revisions.Revision;
import dev.plainquery.store.lessons.LessonList;
import dev.plainquery.store.lessons.Standing;
import dev.plainquery.store.lessons.StoredLesson;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A document of knowledge, read and checked whole before anything is changed. */
final class Restoration {
    private final Glossary glossary;
    private final Map<LessonList, List<StoredLesson>> lists = new EnumMap<>(LessonList.class);
    private @Nullable List<GlossaryEntry> terms;

    Restoration(Curator curator, Glossary glossary, List<StoredLesson> stored, int mostLessons, JsonNode document) {
        this.glossary = glossary;
        if (!document.isObject() || document.isEmpty()) {
            throw Fields.invalid("The body must be an object with at least one list, as GET returns it.");
        }
        // An entry that is unchanged keeps what an export leaves out, and needs no reading.
        Map<JsonNode, StoredLesson> unchanged = stored.stream()
                .collect(Collectors.toMap(lesson -> Knowledge.entryOf(curator, lesson), lesson -> lesson));
        for (Map.Entry<String, JsonNode> sent : document.properties()) {
            if (sent.getKey().equals(Glossary.LIST)) {
                terms = read(sent, Glossary.MOST_ENTRIES, entry -> glossary.read(curator, entry), GlossaryEntry::id);
                continue;
            }
            LessonList list = listOf(sent.getKey());
            Function<JsonNode, StoredLesson> reader = entry -> Optional.ofNullable(unchanged.get(entry))
                    .filter(lesson -> lesson.list() == list)
                    .orElseGet(() -> EntryReader.restored(curator, list, entry));
            lists.put(list, read(sent, Integer.MAX_VALUE, reader, StoredLesson::id));
            if (lists.get(list).stream()
                            .filter(lesson -> lesson.standing() == Standing.VERIFIED)
                            .count()
                    > mostLessons) {
                throw Fields.invalid(list.label() + " has more than " + mostLessons + " verified entries.");
            }
        }
    }

    void apply(Revision revision) {
        lists.forEach((list, lessons) -> {
            revision.remove(revision.idsIn(list.label(), EnumSet.allOf(Standing.class)));
            revision.put(lessons);
        });
        if (terms != null) {
            glossary.replaceAll(revision, terms);
        }
    }

    private static LessonList listOf(String name) {
        try {
            return Knowledge.listCalled(name);
        } catch (FailureException unknown) {
            throw new FailureException(
                    ErrorCode.INVALID_REQUEST,
                    unknown.failure().message(),
                    unknown.failure().hint());
        }
    }

    private static <T> List<T> read(
            Map.Entry<String, JsonNode> sent, int most, Function<JsonNode, T> reader, Function<T, String> idOf) {
        if (!sent.getValue().isArray()) {
            throw Fields.invalid(sent.getKey() + " must be a list.");
        }
        if (sent.getValue().size() > most) {
            throw Fields.invalid(sent.getKey() + " has more than " + most + " entries.");
        }
        List<T> entries = new ArrayList<>();
        Set<String> ids = new HashSet<>();
        for (JsonNode entry : sent.getValue()) {
            try {
                T read = reader.apply(entry);
                if (!ids.add(idOf.apply(read))) {
                    throw Fields.invalid("It repeats an earlier entry.");
                }
                entries.add(read);
            } catch (FailureException refused) {
                Failure cause = refused.failure();
                String message = "Nothing was restored. Entry %d of %s: %s"
                        .formatted(entries.size() + 1, sent.getKey(), cause.message());
                throw new FailureException(new Failure(cause.code(), message, cause.hint()), refused);
            }
        }
        return entries;
    }
}
