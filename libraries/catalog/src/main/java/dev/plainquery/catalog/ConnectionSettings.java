package dev.plainquery.catalog;

import dev.plainquery.events.query.Checkpoint;
import java.time.DayOfWeek;
import java.time.ZoneId;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The choices made for a connection, other than how to reach it.
 *
 * @param costThreshold the database's cost estimate above which a query needs approval
 * @param extraFunctions the team's own functions, which the guard then lets through
 * @param defaultFilters by table label, a condition that applies unless the question asks for the other rows
 * @param fieldRegistry the label of a table in the database that holds JSON field mappings
 */
public record ConnectionSettings(
        Sharing shareWithModel,
        ZoneId timeZone,
        int fiscalYearStartMonth,
        DayOfWeek firstDayOfWeek,
        @Nullable String currency,
        Set<Checkpoint> checkpoints,
        @Nullable Double costThreshold,
        Set<String> extraFunctions,
        Map<String, String> defaultFilters,
        @Nullable String fieldRegistry) {

    public static final ConnectionSettings DEFAULTS = new ConnectionSettings(
            Sharing.SAMPLES, ZoneId.of("UTC"), 1, DayOfWeek.MONDAY, null, Set.of(), null, Set.of(), Map.of(), null);

    /** What may reach the model; each level includes the one before. */
    public enum Sharing {
        SCHEMA,
        SAMPLES,
        ROWS
    }
}
