package dev.plainquery.executor.access;

import dev.plainquery.events.query.Warning;
import dev.plainquery.sql.guard.GuardedQuery;
import java.util.ArrayList;
import java.util.List;

/** Tells a reader when a policy has shaped the rows. */
public final class AccessWarnings {
    private static final Warning RESTRICTED_VIEW = new Warning(
            Warning.Code.RESTRICTED_VIEW,
            "This covers only the rows that your access allows, so other people may get other figures.");

    private AccessWarnings() {}

    public static List<Warning> of(GuardedQuery query) {
        List<Warning> warnings = new ArrayList<>();
        if (query.filtersRows()) {
            warnings.add(RESTRICTED_VIEW);
        }
        List<String> masked = query.maskedColumns();
        if (!masked.isEmpty()) {
            warnings.add(new Warning(
                    Warning.Code.RESTRICTED_VIEW,
                    "Your access masks " + String.join(", ", masked)
                            + ", so every value there reads as missing, also in filters and counts."));
        }
        return warnings;
    }
}
