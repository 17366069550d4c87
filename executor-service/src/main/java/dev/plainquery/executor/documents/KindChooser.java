package dev.plainquery.executor.documents;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.VirtualSource.Kind;
import dev.plainquery.catalog.VirtualSource.Place;
import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.executor.catalog.Sensitivity;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the column or key that tells a table's kinds of document apart, if it holds several. */
final class KindChooser {
    private static final Set<String> KIND_WORDS = DataFiles.words(KindChooser.class, "kind-words.txt");
    private static final Set<String> DOCUMENT_WORDS = DataFiles.words(KindChooser.class, "document-words.txt");
    private static final Pattern KIND_NAME = Pattern.compile("(?=.*\\p{L})[\\p{L}\\p{N} _.:/-]{1,60}|\\s*");
    private static final int MOST_KINDS = 20;
    private static final int FEWEST_DOCUMENTS_OF_AN_UNNAMED_KIND = 2;

    /** Kinds that share more of their fields than this are better off in one table, where they can be summed. */
    private static final double MOST_LIKENESS = 0.5;

    private final List<JsonNode> documents;
    private final List<Column> holders;

    private record Candidate(Place place, boolean named, double likeness) {}

    KindChooser(List<JsonNode> documents, List<Column> holders) {
        this.documents = documents;
        this.holders = holders;
    }

    static boolean namesKinds(String name) {
        List<String> words = Words.stems(name);
        return !words.isEmpty() && KIND_WORDS.contains(words.getLast());
    }

    Optional<Place> choose() {
        return documents.stream()
                .flatMap(document ->
                        document.propertyStream().flatMap(column -> places(column.getKey(), column.getValue())))
                .collect(Collectors.groupingBy(place -> place, LinkedHashMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .filter(uses -> uses.getValue() * 2 >= documents.size())
                .flatMap(uses -> candidate(uses.getKey()).stream())
                .min(Comparator.comparing((Candidate candidate) -> !candidate.named())
                        .thenComparing(Candidate::likeness)
                        .thenComparing(candidate -> candidate.place().path().size()))
                .map(Candidate::place);
    }

    private static Stream<Place> places(String column, JsonNode value) {
        Place place = Place.ofColumn(column);
        return value.isTextual()
                ? Stream.of(place)
                : value.propertyStream()
                        .filter(member -> member.getValue().isTextual())
                        .map(member -> place.below(List.of(member.getKey())));
    }

    private Optional<Candidate> candidate(Place place) {
        List<Kind> kinds = kinds(
                place,
                documents.stream().map(document -> valueAt(place, document)).toList());
        String name = place.names().getLast();
        if (kinds.size() < 2) {
            boolean namesDocument = namesKinds(name)
                    && DOCUMENT_WORDS.contains(Words.stems(name).getFirst());
            return kinds.size() == 1 && namesDocument ? Optional.of(new Candidate(place, true, 1)) : Optional.empty();
        }
        List<List<JsonNode>> groups =
                kinds.stream().map(kind -> ofKind(kind, documents)).toList();
        List<Set<String>> shapes =
                groups.stream().map(group -> fieldsOf(group, place)).toList();
        double[] likenesses = IntStream.range(0, shapes.size())
                .boxed()
                .flatMap(first ->
                        IntStream.range(0, first).mapToObj(second -> likeness(shapes.get(first), shapes.get(second))))
                .mapToDouble(Double::doubleValue)
                .toArray();
        boolean named = namesKinds(name);
        // Any column tells a handful of documents apart, so one that is not named for it must do so over and over.
        boolean tells = named
                ? Arrays.stream(likenesses).min().orElseThrow() < MOST_LIKENESS
                : Arrays.stream(likenesses).max().orElseThrow() < MOST_LIKENESS
                        && shapes.stream().noneMatch(Set::isEmpty)
                        && kinds.stream().noneMatch(kind -> kind.values().isEmpty())
                        && groups.stream().allMatch(group -> group.size() >= FEWEST_DOCUMENTS_OF_AN_UNNAMED_KIND);
        return tells
                ? Optional.of(new Candidate(
                        place, named, Arrays.stream(likenesses).average().orElseThrow()))
                : Optional.empty();
    }

    private Set<String> fieldsOf(List<JsonNode> group, Place kind) {
        return Outline.of(group, holders)
                .allFields()
                .filter(field -> !field.place().equals(kind))
                .map(field -> Keys.normalised(String.join(".", field.place().names())))
                .collect(Collectors.toSet());
    }

    private static double likeness(Set<String> first, Set<String> second) {
        long shared = first.stream().filter(second::contains).count();
        return first.equals(second) ? 1 : (double) shared / (first.size() + second.size() - shared);
    }

    /** The kinds that these values name, with "Receipt" and "receipts" as one; none if they cannot be names of kinds. */
    static List<Kind> kinds(Place place, List<JsonNode> values) {
        List<String> texts = values.stream()
                .filter(value -> !isAbsent(value))
                .map(KindChooser::textOf)
                .distinct()
                .sorted()
                .toList();
        Collection<List<String>> spellings = texts.stream()
                .collect(Collectors.groupingBy(Words::stems, LinkedHashMap::new, Collectors.toList()))
                .values();
        if (spellings.size() > MOST_KINDS
                || !texts.stream().allMatch(text -> KIND_NAME.matcher(text).matches() && !Sensitivity.byLook(text))) {
            return List.of();
        }
        Stream<List<String>> unnamed =
                values.stream().anyMatch(KindChooser::isAbsent) ? Stream.of(List.of()) : Stream.empty();
        return Stream.concat(spellings.stream(), unnamed)
                .map(names -> new Kind(place, names))
                .toList();
    }

    static List<JsonNode> ofKind(Kind kind, List<JsonNode> documents) {
        return documents.stream()
                .filter(document -> {
                    JsonNode value = valueAt(kind.place(), document);
                    return isAbsent(value)
                            ? kind.values().isEmpty()
                            : kind.values().contains(textOf(value));
                })
                .toList();
    }

    static JsonNode valueAt(Place place, JsonNode document) {
        JsonNode value = document;
        for (String name : place.names()) {
            value = value.path(name);
        }
        return value;
    }

    private static String textOf(JsonNode value) {
        return value.isValueNode() ? value.asText() : value.toString();
    }

    private static boolean isAbsent(JsonNode value) {
        return value.isNull() || value.isMissingNode();
    }
}
