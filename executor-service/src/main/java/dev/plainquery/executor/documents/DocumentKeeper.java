package dev.plainquery.executor.documents;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Relationship;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.VirtualSource;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.executor.catalog.CatalogChange;
import dev.plainquery.executor.catalog.CatalogStore;
import dev.plainquery.executor.catalog.WrittenDescriptions;
import dev.plainquery.executor.database.Databases;
import dev.plainquery.executor.profiling.ProfileQueue;
import dev.plainquery.sql.dialect.Dialects;
import dev.plainquery.sql.dialect.DocumentSyntax;
import dev.plainquery.store.Store;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Keeps a catalog's virtual tables in step with the documents and their mappings. */
@Singleton
public final class DocumentKeeper {
    private final Store store;
    private final Databases databases;
    private final CatalogStore catalogs;

    public DocumentKeeper(Store store, Databases databases, CatalogStore catalogs) {
        this.store = store;
        this.databases = databases;
        this.catalogs = catalogs;
    }

    /** Samples the chosen tables' documents again, and queues the virtual tables found for profiling. */
    public Snapshot rediscover(Snapshot snapshot, Predicate<TableName> chosen) {
        List<Table> bases = bases(snapshot, chosen);
        if (bases.isEmpty()) {
            return snapshot;
        }
        Map<TableName, List<Table>> found = discover(snapshot, bases, saved(snapshot));
        return catalogs.change(snapshot.stamp(), change -> keep(change, found));
    }

    List<FieldMapping> saved(Snapshot snapshot) {
        return store.jdbi()
                .withHandle(
                        handle -> SavedMappings.read(handle, snapshot.stamp().id()));
    }

    /** Replaces the saved mappings, unless one of them names no field. */
    Snapshot save(Snapshot snapshot, List<FieldMapping> mappings) {
        Map<TableName, List<Table>> found = discover(snapshot, bases(snapshot, name -> true), mappings);
        List<MappedField> fields = MappedField.in(
                found.values().stream().flatMap(List::stream), snapshot.whole().catalog());
        for (FieldMapping mapping : mappings) {
            if (fields.stream().noneMatch(field -> field.isNamedBy(mapping))) {
                throw new FailureException(
                        ErrorCode.INVALID_REQUEST,
                        "No JSON field fits the mapping of \"" + mapping.field() + "\".",
                        "GET lists the fields with their tables, kinds, levels and types. Give the whole path of one that is not listed.");
            }
        }
        return catalogs.change(snapshot.stamp(), change -> {
            new SavedMappings(mappings).write(change.handle(), change.connectionId());
            keep(change, found);
        });
    }

    /** Also the tables that once held documents, whose virtual tables must go. */
    private static List<Table> bases(Snapshot snapshot, Predicate<TableName> chosen) {
        DocumentSyntax syntax = Dialects.of(snapshot.databaseType()).documents();
        List<Table> tables = snapshot.whole().catalog().tables();
        Set<TableName> known = tables.stream()
                .map(Table::source)
                .filter(Objects::nonNull)
                .map(VirtualSource::base)
                .collect(Collectors.toSet());
        return tables.stream()
                .filter(table -> table.source() == null && chosen.test(table.name()))
                .filter(table ->
                        known.contains(table.name()) || table.columns().stream().anyMatch(syntax::mayHoldDocuments))
                .toList();
    }

    private Map<TableName, List<Table>> discover(Snapshot snapshot, List<Table> bases, List<FieldMapping> mappings) {
        return new Discovery(databases.of(snapshot), snapshot.whole().catalog(), snapshot.settings(), mappings)
                .within(bases);
    }

    private static void keep(CatalogChange change, Map<TableName, List<Table>> found) {
        Catalog before = change.before().whole().catalog();
        before.tables().stream()
                .filter(table -> table.source() != null
                        && found.containsKey(table.source().base()))
                .forEach(table -> change.remove(table.name()));
        WrittenDescriptions written = WrittenDescriptions.read(change);
        List<Table> tables = found.entrySet().stream()
                .filter(entry -> before.table(entry.getKey()).isPresent())
                .flatMap(entry -> entry.getValue().stream())
                .filter(table -> before.table(table.name())
                        .filter(other -> other.source() == null)
                        .isEmpty())
                .toList();
        tables.forEach(table -> change.put(written.appliedTo(before.table(table.name())
                .map(known -> withProfiles(table, known))
                .orElse(table))));
        ProfileQueue.add(change, tables.stream().map(Table::name).toList());
    }

    /** The earlier profiles and inferred keys serve until new ones are read. */
    private static Table withProfiles(Table table, Table known) {
        List<Column> columns = table.columns().stream()
                .map(column -> known.column(column.name())
                        .filter(earlier ->
                                earlier.type() == column.type() && column.semanticType() != SemanticType.SENSITIVE)
                        .map(earlier -> column.withProfile(
                                earlier.semanticType() == SemanticType.SENSITIVE
                                        ? SemanticType.SENSITIVE
                                        : column.semanticType(),
                                earlier.profile()))
                        .orElse(column))
                .toList();
        Stream<Relationship> inferred = known.foreignKeys().stream()
                .filter(key -> !key.declared()
                        && key.fromColumns().stream()
                                .allMatch(name -> table.column(name).isPresent()));
        return table.withColumns(columns)
                .withForeignKeys(Stream.concat(table.foreignKeys().stream(), inferred)
                        .distinct()
                        .toList())
                .withRowEstimate(known.rowEstimate());
    }
}
