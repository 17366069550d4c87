package dev.plainquery.executor.documents;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.VirtualSource;
import dev.plainquery.catalog.VirtualSource.Elements;
import dev.plainquery.catalog.VirtualSource.Kind;
import dev.plainquery.catalog.VirtualSource.Origin;
import dev.plainquery.catalog.VirtualSource.Place;
import dev.plainquery.catalog.VirtualSource.Role;
import dev.plainquery.catalog.VirtualSource.Step;
import dev.plainquery.catalog.words.Plurals;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.executor.documents.Outline.Found;
import dev.plainquery.executor.documents.Outline.Nested;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the virtual tables of one kind of document: one for the document, and one for each collection in it. */
final class KindTables {
    private static final int MOST_TABLES = 16;
    private static final int FEW_COLUMNS = 2;

    private final Table base;
    private final @Nullable Kind kind;
    private final Outline outline;
    private final FieldColumns fields;
    private final Names tableNames;
    private final String noun;
    private final List<String> baseKey;
    private final List<Table> tables = new ArrayList<>();

    /** @param noun what one row of the table is called */
    private record Parent(
            TableName name, List<String> key, String noun, List<Step> steps, List<KeyColumn> keyColumns) {}

    private record KeyColumn(Column column, Origin origin) {}

    /** @param kind null where the table is not parted by kind */
    KindTables(Table base, @Nullable Kind kind, Outline outline, Mappings mappings, Names tableNames) {
        this.base = base;
        this.kind = kind;
        this.outline = outline;
        this.fields = new FieldColumns(base, mappings, outline);
        this.tableNames = tableNames;
        String kindName = kind == null
                ? ""
                : Names.singular(kind.values().stream().findFirst().orElse(""));
        this.noun = kindName.isEmpty()
                ? (kind == null ? "" : "other ") + Names.singular(base.name().name())
                : kindName;
        this.baseKey = Stream.concat(Stream.of(base.primaryKey()), base.uniqueKeys().stream())
                .filter(key -> !key.isEmpty()
                        && key.stream()
                                .noneMatch(
                                        name -> base.column(name).orElseThrow().nullable()))
                .findFirst()
                .orElse(List.of());
    }

    List<Table> make() {
        List<Found> own = outline.fields().stream()
                .filter(field -> kind == null || !field.place().equals(kind.place()))
                .toList();
        List<KeyColumn> key = documentKey();
        boolean needsTable = kind != null || baseKey.isEmpty() || !own.isEmpty();
        TableName name = needsTable ? addDocumentTable(own, key) : base.name();
        Parent parent =
                new Parent(name, key.stream().map(part -> part.column().name()).toList(), noun, List.of(), key);
        outline.collections().forEach(nested -> addCollectionTable(parent, nested));
        return tables;
    }

    private List<KeyColumn> documentKey() {
        if (!baseKey.isEmpty() || outline.collections().isEmpty()) {
            return baseKey.stream()
                    .map(name -> carried(base.column(name).orElseThrow()))
                    .toList();
        }
        String name = new Names(base.columns().stream().map(Column::name)).take("row key");
        return List.of(new KeyColumn(
                TableDraft.column(name, ValueType.INTEGER, SemanticType.IDENTIFIER),
                Origin.structural(Role.DOCUMENT_NUMBER, Place.ELEMENT, 0)));
    }

    private static KeyColumn carried(Column column) {
        return new KeyColumn(
                column.withProfile(column.semanticType(), null),
                Origin.structural(Role.CARRIED, Place.ofColumn(column.name()), 0));
    }

    private TableName addDocumentTable(List<Found> own, List<KeyColumn> key) {
        String baseName = base.name().name();
        List<String> holders = own.stream()
                .map(field -> field.place().names().getFirst())
                .distinct()
                .toList();
        TableDraft draft = kind == null
                ? draft(List.of(), baseName + " " + (holders.size() == 1 ? holders.getFirst() : "fields"))
                : draft(List.of(), Plurals.of(noun), baseName + " " + Plurals.of(noun));
        key.forEach(part -> draft.addKey(part.column(), part.origin()));
        List<Column> others = otherColumns();
        // Where the JSON is a small extra, copies of the table's columns would only make every one of them ambiguous.
        boolean carries = baseKey.isEmpty()
                || others.size() <= Math.max(outline.allFields().count(), FEW_COLUMNS);
        if (carries) {
            others.stream().map(KindTables::carried).forEach(part -> draft.add(part.column(), part.origin()));
            List<String> carried = Stream.concat(
                            baseKey.stream(), others.stream().map(Column::name))
                    .toList();
            base.foreignKeys().stream()
                    .filter(foreign -> carried.containsAll(foreign.fromColumns()))
                    .forEach(foreign ->
                            draft.refer(foreign.fromColumns(), foreign.to(), foreign.toColumns(), foreign.declared()));
        }
        if (!baseKey.isEmpty() && (kind == null || !carries)) {
            draft.refer(baseKey, base.name(), baseKey, true);
        }
        fields.addTo(draft, own);
        tables.add(draft.finish("One row for each " + noun + ", with its JSON fields as typed columns."));
        return draft.name();
    }

    private List<Column> otherColumns() {
        return base.columns().stream()
                .filter(column -> column.type() != ValueType.JSON
                        && !baseKey.contains(column.name())
                        && !(kind != null && kind.place().equals(Place.ofColumn(column.name()))))
                .toList();
    }

    private void addCollectionTable(Parent parent, Nested nested) {
        if (tables.size() >= MOST_TABLES) {
            return;
        }
        List<Step> steps =
                Stream.concat(parent.steps().stream(), Stream.of(nested.step())).toList();
        Place place = nested.step().place();
        String phrase = place.names().isEmpty()
                ? "entries"
                : Names.phrase(place.path().isEmpty() ? place.names() : place.path());
        String prefix = Collections.indexOfSubList(Words.stems(phrase), Words.stems(parent.noun())) == 0
                ? ""
                : parent.noun() + " ";
        TableDraft draft = draft(steps, prefix + phrase, base.name().name() + " " + prefix + phrase);
        List<KeyColumn> key = new ArrayList<>();
        parent.keyColumns().forEach(part -> key.add(inherited(draft, part, parent)));
        key.forEach(part -> draft.addKey(part.column(), part.origin()));
        draft.refer(draft.key(), parent.name(), parent.key(), true);
        key.add(position(draft, nested.step()));
        draft.addKey(key.getLast().column(), key.getLast().origin());
        fields.addTo(draft, nested.outline().fields());
        tables.add(draft.finish("One row for each of the " + String.join(" ", Words.split(phrase)) + " of each "
                + parent.noun() + "."));
        Parent self = new Parent(
                draft.name(), draft.key(), Names.singular(draft.name().name()), steps, key);
        nested.outline().collections().forEach(inner -> addCollectionTable(self, inner));
    }

    /** A bare {@code id} or {@code ordinal} would read as the child's own, so it takes its parent's name. */
    private static KeyColumn inherited(TableDraft draft, KeyColumn part, Parent parent) {
        Column column = part.column();
        boolean bare = Words.split(column.name()).size() == 1;
        List<String> owner = Words.split(parent.noun());
        String name = bare && !owner.isEmpty()
                ? draft.freeName((parent.steps().isEmpty() ? parent.noun() : owner.getLast()) + " " + column.name())
                : column.name();
        return new KeyColumn(
                new Column(
                        name,
                        column.databaseType(),
                        column.type(),
                        false,
                        column.enumLabels(),
                        column.semanticType(),
                        null,
                        null),
                part.origin());
    }

    private static KeyColumn position(TableDraft draft, Step step) {
        Column column = step.elements() == Elements.ENTRIES
                ? TableDraft.column(draft.freeName("key"), ValueType.TEXT, SemanticType.CATEGORY)
                : TableDraft.column(draft.freeName("ordinal"), ValueType.INTEGER, SemanticType.IDENTIFIER);
        return new KeyColumn(column, Origin.structural(Role.POSITION, Place.ELEMENT, draft.depth()));
    }

    private TableDraft draft(List<Step> steps, String... names) {
        List<String> collectionColumns = outline.collections().stream()
                .map(nested -> nested.step().place().names().getFirst())
                .distinct()
                .toList();
        return new TableDraft(
                new TableName(base.name().schema(), tableNames.take(names)),
                new VirtualSource(base.name(), kind, steps, Map.of(), collectionColumns));
    }
}
