package dev.plainquery.sql.dialect.sqlserver;

import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/** SQL Server knows time zones by their Windows names only. */
final class WindowsZones {
    /** Zones whose clocks have agreed since then count as one. */
    private static final Instant SINCE = Instant.parse("2010-01-01T00:00:00Z");

    private static final int COMPARED_TRANSITIONS = 60;
    private static final Map<String, String> EXAMPLES =
            new TreeMap<>(DataFiles.pairs(WindowsZones.class, "windows-zones.txt"));

    private WindowsZones() {}

    /** A {@code datetimeoffset} as the zone's clocks show it. */
    static String shifted(String moment, ZoneId zone) {
        List<ZoneOffsetTransition> changes = changes(zone);
        if (changes.isEmpty()) {
            return "SWITCHOFFSET(" + moment + ", "
                    + zone.getRules().getOffset(SINCE).getTotalSeconds() / 60 + ")";
        }
        return EXAMPLES.entrySet().stream()
                .filter(example -> changes(ZoneId.of(example.getValue())).equals(changes))
                .findFirst()
                .map(example -> "(" + moment + " AT TIME ZONE '" + example.getKey() + "')")
                .orElseThrow(() -> new FailureException(
                        ErrorCode.INVALID_REQUEST,
                        "No name that SQL Server knows was found for the time zone " + zone + ".",
                        "Set the connection's time_zone to a larger city with the same clocks, or to an offset."));
    }

    private static List<ZoneOffsetTransition> changes(ZoneId zone) {
        return Stream.iterate(
                        zone.getRules().nextTransition(SINCE),
                        Objects::nonNull,
                        change -> zone.getRules().nextTransition(change.getInstant()))
                .limit(COMPARED_TRANSITIONS)
                .toList();
    }
}
