package dev.plainquery.executor.documents;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.VirtualSource;
import dev.plainquery.catalog.VirtualSource.Authority;
import dev.plainquery.catalog.VirtualSource.Origin;
import dev.plainquery.catalog.VirtualSource.Role;
import dev.plainquery.catalog.VirtualSource.Spelling;
import dev.plainquery.executor.documents.FieldMapping.Aggregation;
import dev.plainquery.executor.documents.FieldMapping.DataType;
import dev.plainquery.executor.documents.FieldMapping.Level;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A JSON field as it is read now, in the words of a {@link FieldMapping}.
 *
 * @param field its whole path
 */
record MappedField(
        String table,
        @Nullable String kind,
        String field,
        Level level,
        DataType dataType,
        SemanticType semanticType,
        Aggregation aggregation,
        @Nullable Spelling spelling,
        Authority mappedBy,
        String virtualTable,
        String column) {
    static List<MappedField> in(Stream<Table> tables, Catalog catalog) {
        return tables.flatMap(table -> Stream.ofNullable(table.source())
                        .flatMap(source -> table.columns().stream()
                                .filter(column -> source.origin(column.name()).role() == Role.FIELD)
                                .map(column -> of(table, source, column, catalog))))
                .toList();
    }

    private static MappedField of(Table table, VirtualSource source, Column column, Catalog catalog) {
        Origin origin = source.origin(column.name());
        return new MappedField(
                catalog.label(source.base()),
                source.kind() == null
                        ? null
                        : source.kind().values().stream().findFirst().orElse(null),
                source.spell(origin.place(), origin.depth()),
                Level.at(origin.depth()),
                DataType.of(column.type()),
                column.semanticType(),
                Aggregation.of(column.semanticType()),
                origin.spelling(),
                origin.authority(),
                catalog.label(table.name()),
                column.name());
    }

    boolean isNamedBy(FieldMapping mapping) {
        return mapping.spellingFits(dataType)
                && mapping.concerns(table, Stream.ofNullable(kind).toList())
                && mapping.names(field, level == Level.DOCUMENT ? 0 : 1);
    }
}
