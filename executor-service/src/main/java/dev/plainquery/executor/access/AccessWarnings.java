package dev.plainquery.executor.access;

import dev.plainquery.events.query.Warning;
import dev.plainquery.sql.guard.GuardedQuery;
import java.util.List;

/** Tells a reader when a policy has shaped the rows. */
public final class AccessWarnings {
    private static final Warning RESTRICTED_VIEW = new Warning(
            Warning.Code.RESTRICTED_VIEW,
            "This covers only the rows that your access allows, so other people may get other figures.");

    private AccessWarnings() {}

    public static List<Warning> of(GuardedQuery query) {
        return query.filtersRows() ? List.of(RESTRICTED_VIEW) : List.of();
    }
}
