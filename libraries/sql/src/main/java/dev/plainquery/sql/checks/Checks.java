package dev.plainquery.sql.checks;

import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks for the mistakes that raise no error. */
public final class Checks {
    private static final System.Logger LOG = System.getLogger(Checks.class.getName());
    private static final List<Function<Inspection, Stream<Finding>>> FAULTS = List.of(
            inspection -> new UnrelatedJoins(inspection).find(),
            inspection -> new MissingJoins(inspection).find(),
            inspection -> new DoubleCounting(inspection).find(),
            inspection -> new NullsExcluded(inspection).find(),
            inspection -> new IntegerDivision(inspection).find(),
            inspection -> new LastDayLost(inspection).find(),
            inspection -> new MixedCurrencies(inspection).find(),
            inspection -> new ValuesNotFound(inspection).find());

    private Checks() {}

    /** @param rows how many the query gave; null if it has not run, and then no tie is looked for */
    public static List<Finding> findings(Inspection inspection, @Nullable Integer rows) {
        List<Finding> findings = new ArrayList<>();
        FAULTS.forEach(check -> findings.addAll(orNone(() -> check.apply(inspection))));
        if (rows != null) {
            findings.addAll(orNone(() -> new TieAtLimit(inspection).find(rows)));
        }
        return findings.stream().distinct().toList();
    }

    /** A check that breaks must not cost the caller an answer. */
    static <T> List<T> orNone(Supplier<Stream<T>> check) {
        try {
            return check.get().toList();
        } catch (RuntimeException broken) {
            // The message could quote the query or the data.
            LOG.log(
                    Level.WARNING,
                    "A check failed with {0} at {1}",
                    broken.getClass().getName(),
                    Arrays.stream(broken.getStackTrace()).limit(5).toList());
            return List.of();
        }
    }
}
