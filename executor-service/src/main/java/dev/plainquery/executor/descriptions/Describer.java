package dev.plainquery.executor.descriptions;

import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.access.View;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.query.Caller;
import dev.plainquery.executor.catalog.CatalogStore;
import dev.plainquery.executor.catalog.WrittenDescriptions;
import dev.plainquery.executor.catalog.WrittenDescriptions.Place;
import dev.plainquery.executor.refresh.Refresher;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Saves what people write about tables and columns. */
@Singleton
public final class Describer {
    private static final int LONGEST_DESCRIPTION = 10_000;

    private final CatalogStore catalogs;
    private final Refresher refresher;

    /**
     * @param described how many tables and columns were given a description
     * @param unknown the entries that name nothing in the caller's catalog, or several things
     */
    public record Outcome(int described, List<Description> unknown) {}

    public Describer(CatalogStore catalogs, Refresher refresher) {
        this.catalogs = catalogs;
        this.refresher = refresher;
    }

    public static void requireFit(List<Description> descriptions) {
        for (Description entry : descriptions) {
            if (entry.description().length() > LONGEST_DESCRIPTION) {
                throw new FailureException(
                        ErrorCode.INVALID_REQUEST,
                        "A description in \"" + entry.table() + "\" is longer than " + LONGEST_DESCRIPTION
                                + " characters.");
            }
        }
    }

    /** An empty description removes what was written, which brings back the database's own comment. */
    public Outcome describe(Snapshot snapshot, Caller caller, List<Description> descriptions) {
        requireFit(descriptions);
        View view = snapshot.viewFor(caller);
        if (view.isOneTenants(caller)) {
            throw new FailureException(
                    ErrorCode.FORBIDDEN,
                    "Descriptions are shared by every tenant, so a caller whose rows depend on attributes may not edit them.");
        }
        LooseNames names = new LooseNames(view.catalog());
        Map<Place, String> texts = new HashMap<>();
        List<Description> unknown = new ArrayList<>();
        for (Description entry : descriptions) {
            names.find(entry)
                    .ifPresentOrElse(
                            place -> texts.put(place, Sheet.tidy(entry.description())), () -> unknown.add(entry));
        }
        Snapshot written = catalogs.change(snapshot.stamp(), change -> WrittenDescriptions.write(change, texts));
        Set<TableName> cleared = texts.entrySet().stream()
                .filter(entry -> entry.getValue().isEmpty())
                .map(entry -> entry.getKey().table())
                .collect(Collectors.toSet());
        if (!cleared.isEmpty()) {
            refresher.reread(written, cleared::contains, Refresher.Resampling.CHANGED);
        }
        return new Outcome(texts.size(), unknown);
    }
}
