package dev.plainquery.store.lessons;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.Table;
import dev.plainquery.events.json.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;

/** A stamp of what SQL was written from. A solution that nobody verified holds only while its stamp does. */
public final class Basis {
    private static final LoadingCache<Catalog, String> DESCRIPTIONS =
            Caffeine.newBuilder().weakKeys().build(Basis::descriptions);
    private static final LoadingCache<Snapshot, String> DEFINITIONS =
            Caffeine.newBuilder().weakKeys().build(Basis::definitions);

    private Basis() {}

    /** For SQL that a person wrote: the glossary, the descriptions and the settings that give words their meaning. */
    public static String of(Snapshot snapshot) {
        return DEFINITIONS.get(snapshot);
    }

    /** For SQL that a model wrote. */
    public static String of(Snapshot snapshot, String model) {
        return of(snapshot) + " " + model;
    }

    /** Whether the definitions are as they were, whoever the writer was. */
    public static boolean stillDefines(String stamp, Snapshot snapshot) {
        return stamp.startsWith(of(snapshot));
    }

    private static String definitions(Snapshot snapshot) {
        ConnectionSettings settings = snapshot.settings();
        return Digest.of(
                DESCRIPTIONS.get(snapshot.whole().catalog()),
                Json.write(snapshot.whole().glossary()),
                Json.write(Arrays.asList(
                        settings.timeZone(),
                        settings.fiscalYearStartMonth(),
                        settings.firstDayOfWeek(),
                        settings.currency(),
                        new TreeMap<>(settings.defaultFilters()))));
    }

    private static String descriptions(Catalog catalog) {
        List<String> parts = new ArrayList<>();
        for (Table table : catalog.tables()) {
            String label = catalog.label(table.name());
            if (table.description() != null) {
                parts.addAll(List.of(label, "", table.description()));
            }
            for (Column column : table.columns()) {
                if (column.description() != null) {
                    parts.addAll(List.of(label, column.name(), column.description()));
                }
            }
        }
        return Digest.of(parts);
    }
}
