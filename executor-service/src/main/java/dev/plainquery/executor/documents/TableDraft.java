package dev.plainquery.executor.documents;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Relationship;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.VirtualSource;
import dev.plainquery.catalog.VirtualSource.Elements;
import dev.plainquery.catalog.VirtualSource.Origin;
import dev.plainquery.catalog.VirtualSource.Place;
import dev.plainquery.catalog.VirtualSource.Step;
import dev.plainquery.executor.catalog.Sensitivity;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** A virtual table while its columns are being gathered. */
final class TableDraft {
    private final TableName name;
    private final VirtualSource source;
    private final Map<String, Origin> origins = new LinkedHashMap<>();
    private final List<Column> columns = new ArrayList<>();
    private final List<String> key = new ArrayList<>();
    private final List<Relationship> relationships = new ArrayList<>();
    private final Names names = new Names(Stream.empty());

    /** @param source without origins */
    TableDraft(TableName name, VirtualSource source) {
        this.name = name;
        this.source = source;
    }

    /** Types are named as standard SQL names them, since no database declared one. */
    static Column column(String name, ValueType type, SemanticType semanticType) {
        String typeName = type == ValueType.TIMESTAMP_WITH_ZONE
                ? "timestamp with time zone"
                : type.name().toLowerCase(Locale.ROOT);
        return new Column(name, typeName, type, true, List.of(), semanticType, null, null);
    }

    TableName name() {
        return name;
    }

    int depth() {
        return source.steps().size();
    }

    /** Whether its rows lie under a key such as {@code tokens}, which their own names would not show. */
    boolean holdsSecrets() {
        return source.steps().stream()
                .flatMap(step -> step.place().path().stream())
                .anyMatch(key -> Sensitivity.byName(key, ValueType.JSON));
    }

    String spell(Place place) {
        return source.spell(place, depth());
    }

    String freeName(String... choices) {
        return names.take(choices);
    }

    String nameFor(Place place) {
        Step step = depth() == 0 ? null : source.steps().getLast();
        String holder = step == null
                ? Objects.toString(place.column(), "")
                : Names.singular(Names.phrase(step.place().names()));
        if (step != null && place.path().isEmpty()) {
            return freeName(step.elements() == Elements.ENTRIES ? "value" : holder, "value");
        }
        String path = String.join(" ", place.path());
        return freeName(Names.phrase(place.path()), path, holder + " " + path);
    }

    void add(Column column, Origin origin) {
        names.reserve(column.name());
        origins.put(column.name(), origin);
        columns.add(column);
    }

    void addKey(Column column, Origin origin) {
        add(column, origin);
        key.add(column.name());
    }

    List<String> key() {
        return List.copyOf(key);
    }

    void refer(List<String> from, TableName to, List<String> toColumns, boolean declared) {
        relationships.add(new Relationship(name, from, to, toColumns, declared));
    }

    Table finish(String description) {
        return new Table(
                name,
                Table.Kind.VIRTUAL,
                List.copyOf(columns),
                key(),
                List.of(),
                List.copyOf(relationships),
                null,
                description,
                new VirtualSource(source.base(), source.kind(), source.steps(), origins, source.collectionColumns()));
    }
}
