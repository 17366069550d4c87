package dev.plainquery.executor.documents;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.VirtualSource.Authority;
import dev.plainquery.catalog.VirtualSource.Kind;
import dev.plainquery.catalog.VirtualSource.Place;
import dev.plainquery.executor.catalog.Sensitivity;
import dev.plainquery.executor.database.Database;
import dev.plainquery.executor.documents.Sampler.Sample;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the virtual tables inside a database's JSON columns. */
public final class Discovery {
    private static final Duration TIME_FOR_THOROUGHNESS = Duration.ofSeconds(40);

    private final Database database;
    private final Catalog catalog;
    private final Optional<Table> registry;
    private final List<FieldMapping> saved;

    public Discovery(Database database, Catalog catalog, ConnectionSettings settings, List<FieldMapping> saved) {
        this.database = database;
        this.catalog = catalog;
        this.registry = Optional.ofNullable(settings.fieldRegistry())
                .flatMap(catalog::labelled)
                .filter(table -> table.source() == null);
        this.saved = saved;
    }

    /** The virtual tables of each of these real ones. One that cannot be read just now has no entry. */
    public Map<TableName, List<Table>> within(List<Table> bases) {
        Instant hurryFrom = Instant.now().plus(TIME_FOR_THOROUGHNESS);
        Set<TableName> renamed = bases.stream().map(Table::name).collect(Collectors.toSet());
        Names names = new Names(catalog.tables().stream()
                .filter(table -> table.source() == null
                        || !renamed.contains(table.source().base()))
                .map(table -> table.name().name()));
        Mappings mappings = new Mappings(Map.of(
                Authority.SAVED_MAPPING,
                saved,
                Authority.REGISTRY_TABLE,
                registry.map(table -> DeclaredMappings.inRegistry(database, table))
                        .orElse(List.of())));
        Map<TableName, List<Table>> found = new LinkedHashMap<>();
        for (Table base : bases) {
            List<Column> holders = holders(base);
            if (holders.isEmpty()) {
                found.put(base.name(), List.of());
            } else {
                Sampler sampler = new Sampler(database, base, holders, hurryFrom);
                sampler.overall()
                        .ifPresent(sample -> found.put(
                                base.name(), tables(base, byKind(sampler, sample, holders), mappings, names)));
            }
        }
        return found;
    }

    /** What is secret by its name is never read at all. */
    private List<Column> holders(Table base) {
        return registry.map(Table::name).equals(Optional.of(base.name()))
                ? List.of()
                : base.columns().stream()
                        .filter(column -> database.dialect().documents().mayHoldDocuments(column)
                                && !Sensitivity.byName(column.name(), column.type()))
                        .toList();
    }

    private static Map<Optional<Kind>, List<JsonNode>> byKind(Sampler sampler, Sample sample, List<Column> holders) {
        List<Kind> kinds = new KindChooser(sample.documents(), holders)
                .choose()
                .map(place -> kindsAt(place, sampler, sample))
                .orElse(List.of());
        if (kinds.isEmpty()) {
            return Map.of(Optional.empty(), sample.documents());
        }
        Map<Optional<Kind>, List<JsonNode>> documents = new LinkedHashMap<>();
        for (Kind kind : kinds) {
            List<JsonNode> more = sample.whole() ? List.of() : sampler.ofKind(kind);
            documents.put(
                    Optional.of(kind),
                    Stream.concat(KindChooser.ofKind(kind, sample.documents()).stream(), more.stream())
                            .toList());
        }
        return documents;
    }

    private static List<Kind> kindsAt(Place place, Sampler sampler, Sample sample) {
        Stream<JsonNode> seen = sample.documents().stream().map(document -> KindChooser.valueAt(place, document));
        List<JsonNode> all = sample.whole() ? List.of() : sampler.valuesAt(place);
        return KindChooser.kinds(place, Stream.concat(seen, all.stream()).toList());
    }

    private List<Table> tables(Table base, Map<Optional<Kind>, List<JsonNode>> byKind, Mappings given, Names names) {
        List<Column> holders = holders(base);
        List<Table> tables = new ArrayList<>();
        byKind.forEach((kind, documents) -> {
            Mappings mappings = given.concerning(
                    catalog.label(base.name()), kind.map(Kind::values).orElse(List.of()));
            Outline outline = Outline.of(
                    Stream.concat(documents.stream(), mappings.skeletons(holders).stream())
                            .toList(),
                    holders);
            if (kind.isPresent() || !outline.isEmpty()) {
                Mappings all = mappings.with(Authority.DOCUMENT, DeclaredMappings.inDocuments(documents));
                tables.addAll(new KindTables(base, kind.orElse(null), outline, all, names).make());
            }
        });
        return tables;
    }
}
