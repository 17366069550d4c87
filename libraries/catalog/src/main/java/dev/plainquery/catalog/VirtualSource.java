package dev.plainquery.catalog;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a virtual table is computed from the JSON columns of a real one.
 *
 * @param kind which of the base table's documents it holds; null for all
 * @param steps the collections that lead from a document to a row, outermost first; none for the document itself
 * @param origins by column name
 * @param collectionColumns the JSON columns in which these documents have collections. Where the base table has no
 *     key, documents are numbered in the order of these.
 */
public record VirtualSource(
        TableName base,
        @Nullable Kind kind,
        List<Step> steps,
        Map<String, Origin> origins,
        List<String> collectionColumns) {
    /**
     * Where a value lies.
     *
     * @param column a column of the base table; null inside an element of a collection
     * @param path the keys that lead to it from there
     * @param otherKeys other spellings of the last key, such as {@code totalSales} beside {@code Total Sales}
     */
    public record Place(@Nullable String column, List<String> path, List<String> otherKeys) {
        public static final Place ELEMENT = new Place(null, List.of(), List.of());

        public static Place ofColumn(String column) {
            return new Place(column, List.of(), List.of());
        }

        public Place below(List<String> spellings) {
            return new Place(
                    column,
                    Stream.concat(path.stream(), Stream.of(spellings.getFirst()))
                            .toList(),
                    List.copyOf(spellings.subList(1, spellings.size())));
        }

        /** The path by each spelling of its last key. */
        public List<List<String>> paths() {
            return Stream.concat(
                            Stream.of(path),
                            otherKeys.stream()
                                    .map(key -> Stream.concat(path.stream().limit(path.size() - 1L), Stream.of(key))
                                            .toList()))
                    .toList();
        }

        /** The column, if any, and then the keys. */
        public List<String> names() {
            return Stream.concat(Stream.ofNullable(column), path.stream()).toList();
        }
    }

    /** @param values the spellings of the kind's name; none for the documents that name no kind */
    public record Kind(Place place, List<String> values) {}

    public record Step(Place place, Elements elements) {}

    /** What a collection holds. */
    public enum Elements {
        OBJECTS,
        SCALARS,
        /** The members of an object whose keys are data. */
        ENTRIES
    }

    /**
     * Where a column's values come from.
     *
     * @param depth how many steps lie between the document and the value
     * @param spelling how text that could be read in two ways is read; null where there is no such text
     */
    public record Origin(
            Role role, Place place, int depth, @Nullable Spelling spelling, Authority authority) {
        public static Origin structural(Role role, Place place, int depth) {
            return new Origin(role, place, depth, null, Authority.INFERENCE);
        }
    }

    public enum Role {
        FIELD,
        /** An ordinary column of the base table. */
        CARRIED,
        DOCUMENT_NUMBER,
        /** An element's position in its array, or an entry's key. */
        POSITION
    }

    public enum Spelling {
        DECIMAL_POINT,
        DECIMAL_COMMA,
        DAY_FIRST,
        MONTH_FIRST,
        /** Nothing in the data tells the order, so readers are told of the guess. */
        DAY_FIRST_ASSUMED,
        MONTH_FIRST_ASSUMED,
        /** Text that could be read in two ways is not read. */
        UNDECIDED
    }

    /** Who said what a field is, strongest first. */
    public enum Authority {
        DOCUMENT,
        SAVED_MAPPING,
        REGISTRY_TABLE,
        INFERENCE
    }

    public Origin origin(String column) {
        return Objects.requireNonNull(origins.get(column), column);
    }

    /** The real columns that a virtual column cannot be computed without. */
    public List<String> baseColumns(String column) {
        Origin origin = origin(column);
        Stream<Place> places = Stream.of(
                        Stream.ofNullable(kind).map(Kind::place),
                        steps.stream().map(Step::place),
                        Stream.of(origin.place()))
                .flatMap(stream -> stream);
        return Stream.concat(
                        places.flatMap(place -> Stream.ofNullable(place.column())),
                        origin.role() == Role.DOCUMENT_NUMBER ? collectionColumns.stream() : Stream.empty())
                .distinct()
                .toList();
    }

    /** A field's whole path as people write it, such as {@code line_items[].amount}. */
    public String spell(Place place, int depth) {
        StringBuilder text = new StringBuilder();
        for (Step step : steps.subList(0, depth)) {
            step.place().names().forEach(name -> text.append('.').append(name));
            text.append(step.elements() == Elements.ENTRIES ? ".*" : "[]");
        }
        place.names().forEach(name -> text.append('.').append(name));
        return text.substring(1);
    }
}
