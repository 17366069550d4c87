package dev.plainquery.executor.documents;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.VirtualSource.Authority;
import dev.plainquery.catalog.VirtualSource.Origin;
import dev.plainquery.catalog.VirtualSource.Role;
import dev.plainquery.catalog.VirtualSource.Spelling;
import dev.plainquery.executor.catalog.SemanticTypes;
import dev.plainquery.executor.documents.FieldMapping.Aggregation;
import dev.plainquery.executor.documents.FieldMapping.DataType;
import dev.plainquery.executor.documents.Outline.Found;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes typed columns of the fields of one kind of document, from their mappings first and their values second. */
final class FieldColumns {
    private static final int MOST_INFERRED_FIELDS = 150;
    private static final int MOST_FIELDS = 500;
    private static final int LONGEST_ITEM_NAME = 60;

    private final Table base;
    private final Mappings mappings;
    private final SpellingEvidence siblings;

    private record Mapped(int position, Found field, Mappings said) {}

    FieldColumns(Table base, Mappings mappings, Outline outline) {
        this.base = base.withForeignKeys(List.of());
        this.mappings = mappings;
        this.siblings = new SpellingEvidence(outline.allFields()
                .filter(field -> !namesIdentifier(String.join(" ", field.place().path())))
                .flatMap(field -> new FieldValues(field.values()).texts().stream()));
    }

    /** Past the limit, the rarest unmapped fields are left out. Shallow fields get the short names. */
    void addTo(TableDraft draft, List<Found> fields) {
        List<Mapped> ranked = IntStream.range(0, fields.size())
                .mapToObj(index -> new Mapped(
                        index,
                        fields.get(index),
                        mappings.of(draft.spell(fields.get(index).place()), draft.depth())))
                .sorted(Comparator.comparing((Mapped mapped) -> mapped.said().strongest())
                        .thenComparing(mapped -> -mapped.field().values().size()))
                .toList();
        long declared = ranked.stream()
                .filter(mapped -> mapped.said().strongest() != Authority.INFERENCE)
                .count();
        ranked.stream()
                .limit(Math.min(declared + MOST_INFERRED_FIELDS, MOST_FIELDS))
                .sorted(Comparator.comparing(
                                (Mapped mapped) -> mapped.field().place().path().size())
                        .thenComparing(Mapped::position))
                .forEach(mapped -> add(draft, mapped.field(), mapped.said()));
    }

    private void add(TableDraft draft, Found field, Mappings said) {
        String name = draft.nameFor(field.place());
        FieldValues values = new FieldValues(field.values());
        DataType dataType = said.say(
                        mapping -> mapping.aggregation() == Aggregation.SUM ? DataType.NUMBER : mapping.dataType())
                .orElseGet(() -> values.type(name, namesIdentifier(name)));
        Column column = column(name, dataType, values)
                .withDescription(said.say(FieldMapping::description).orElse(null));
        draft.add(
                column.withProfile(semanticType(column, values, said, draft), null),
                new Origin(
                        Role.FIELD, field.place(), draft.depth(), spelling(dataType, values, said), said.strongest()));
    }

    private boolean namesIdentifier(String name) {
        SemanticType type = SemanticTypes.of(base, TableDraft.column(name, ValueType.TEXT, SemanticType.OTHER));
        return type == SemanticType.IDENTIFIER || type == SemanticType.SENSITIVE;
    }

    /** Whole numbers are decimal too, since the next document's may not be whole. */
    private static Column column(String name, DataType dataType, FieldValues values) {
        ValueType type =
                switch (dataType) {
                    case TEXT -> ValueType.TEXT;
                    case NUMBER -> ValueType.DECIMAL;
                    case BOOLEAN -> ValueType.BOOLEAN;
                    case DATE -> values.dateType();
                };
        return TableDraft.column(name, type, SemanticType.OTHER);
    }

    private @Nullable Spelling spelling(DataType dataType, FieldValues values, Mappings said) {
        if (dataType != DataType.NUMBER && dataType != DataType.DATE) {
            return null;
        }
        SpellingEvidence own = new SpellingEvidence(values.texts().stream());
        return said.say(mapping -> mapping.spellingFits(dataType) ? mapping.spelling() : null)
                .orElseGet(() -> dataType == DataType.NUMBER ? own.ofNumbers(siblings) : own.ofDates(siblings));
    }

    /** No mapping makes a secret field searchable. */
    private SemanticType semanticType(Column column, FieldValues values, Mappings said, TableDraft draft) {
        SemanticType inferred = inferred(column, values, draft.depth());
        if (inferred == SemanticType.SENSITIVE || (column.type() == ValueType.TEXT && draft.holdsSecrets())) {
            return SemanticType.SENSITIVE;
        }
        return said.say(mapping -> declared(mapping, column, inferred)).orElse(inferred);
    }

    private SemanticType inferred(Column column, FieldValues values, int depth) {
        if (column.type() != ValueType.TEXT) {
            return SemanticTypes.of(base, column);
        }
        boolean namesItem = depth > 0
                && column.name().equals("description")
                && values.asText().meanLength() <= LONGEST_ITEM_NAME;
        return namesItem ? SemanticType.ENTITY : SemanticTypes.ofSampledText(base, column, values.asText());
    }

    private static @Nullable SemanticType declared(FieldMapping mapping, Column column, SemanticType inferred) {
        SemanticType type = mapping.semanticType();
        if (type == SemanticType.AMOUNT && !column.type().isNumber()) {
            return null;
        }
        SemanticType meant = Objects.requireNonNullElse(type, inferred);
        return switch (mapping.aggregation()) {
            case null -> type;
            case SUM -> type == SemanticType.SENSITIVE || !column.type().isNumber() ? type : SemanticType.AMOUNT;
            case GROUP_BY ->
                meant == SemanticType.SENSITIVE || Aggregation.of(meant) == Aggregation.GROUP_BY
                        ? meant
                        : SemanticType.CATEGORY;
            case NONE -> meant == SemanticType.AMOUNT ? SemanticType.NUMBER : meant;
        };
    }
}
