package dev.plainquery.executor.documents;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.VirtualSource.Elements;
import dev.plainquery.catalog.VirtualSource.Place;
import dev.plainquery.catalog.VirtualSource.Step;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What some documents hold, or the elements of one of their collections: fields, and further collections. */
record Outline(List<Found> fields, List<Nested> collections) {
    private static final int MOST_STEPS = 3;
    private static final int MOST_KEYS_IN_A_PATH = 6;
    private static final int MOST_VALUES = 5000;

    record Found(Place place, List<JsonNode> values) {}

    record Nested(Step step, Outline outline) {}

    static Outline of(List<JsonNode> documents, List<Column> holders) {
        Outline outline = empty();
        holders.stream()
                .filter(holder -> !holder.name().equals(DeclaredMappings.KEY))
                .forEach(holder -> outline.add(
                        Place.ofColumn(holder.name()),
                        documents.stream()
                                .map(document -> document.path(holder.name()))
                                .filter(JsonNode::isContainerNode)
                                .toList(),
                        0));
        return outline;
    }

    private static Outline empty() {
        return new Outline(new ArrayList<>(), new ArrayList<>());
    }

    boolean isEmpty() {
        return fields.isEmpty() && collections.isEmpty();
    }

    /** The fields here and in every collection below. */
    Stream<Found> allFields() {
        return Stream.concat(
                fields.stream(),
                collections.stream().flatMap(nested -> nested.outline().allFields()));
    }

    private void add(Place place, List<JsonNode> values, int depth) {
        if (values.isEmpty() || place.path().size() > MOST_KEYS_IN_A_PATH) {
            return;
        }
        List<JsonNode> objects = those(values, JsonNode::isObject);
        List<JsonNode> arrays = those(values, JsonNode::isArray);
        int scalars = those(values, Outline::isScalar).size();
        if (objects.size() + arrays.size() < scalars || objects.size() + arrays.size() == 0) {
            fields.add(new Found(place, values));
        } else if (arrays.stream().anyMatch(array -> !array.isEmpty())) {
            addCollection(
                    place,
                    Stream.concat(members(arrays), objects.stream().filter(object -> fits(object, arrays)))
                            .toList(),
                    false,
                    depth);
        } else {
            addObjects(place, objects, false, depth);
        }
    }

    /** A lone object adds to what is known of an array's items only if it is like them. */
    private static boolean fits(JsonNode object, List<JsonNode> arrays) {
        return arrays.stream()
                .limit(10)
                .anyMatch(array -> array.path(0).propertyStream().anyMatch(member -> object.has(member.getKey())));
    }

    private void addObjects(Place place, List<JsonNode> objects, boolean items, int depth) {
        Keys keys = new Keys(objects, items);
        if (keys.areData() && keys.fields().isEmpty()) {
            addCollection(place, members(objects).toList(), true, depth);
        } else {
            addMembers(place, objects, keys, depth);
        }
    }

    private void addMembers(Place place, List<JsonNode> objects, Keys keys, int depth) {
        for (List<String> spellings : keys.fields()) {
            List<JsonNode> values = objects.stream()
                    .flatMap(object -> spellings.stream().map(object::get))
                    .filter(Objects::nonNull)
                    .toList();
            add(place.below(spellings), values, depth);
        }
    }

    private void addCollection(Place place, List<JsonNode> all, boolean entries, int depth) {
        if (depth == MOST_STEPS) {
            return;
        }
        List<JsonNode> elements = thinned(all);
        List<JsonNode> objects = those(elements, JsonNode::isObject);
        List<JsonNode> scalars = those(elements, Outline::isScalar);
        boolean ofObjects = objects.size() >= scalars.size();
        Outline inner = empty();
        if (ofObjects) {
            inner.addObjects(Place.ELEMENT, objects, !entries, depth + 1);
        } else {
            inner.fields.add(new Found(Place.ELEMENT, scalars));
        }
        if (!inner.isEmpty()) {
            Elements kind = entries ? Elements.ENTRIES : ofObjects ? Elements.OBJECTS : Elements.SCALARS;
            collections.add(new Nested(new Step(place, kind), inner));
        }
    }

    /** Evenly, so that the long arrays of a few documents do not crowd out the rest; one of each shape stays. */
    private static List<JsonNode> thinned(List<JsonNode> values) {
        int stride = Math.ceilDiv(values.size(), MOST_VALUES);
        Set<List<String>> shapes = new HashSet<>();
        return IntStream.range(0, values.size())
                .filter(index -> shapes.add(values.get(index)
                                .propertyStream()
                                .map(Map.Entry::getKey)
                                .toList())
                        || index % stride == 0)
                .mapToObj(values::get)
                .toList();
    }

    private static Stream<JsonNode> members(List<JsonNode> containers) {
        return containers.stream().flatMap(JsonNode::valueStream);
    }

    private static boolean isScalar(JsonNode value) {
        return value.isValueNode() && !value.isNull() && !value.asText().isBlank();
    }

    private static List<JsonNode> those(List<JsonNode> values, Predicate<JsonNode> test) {
        return values.stream().filter(test).toList();
    }
}
