package dev.plainquery.learning.mining;

import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.catalog.words.Excerpt;
import dev.plainquery.events.errors.SqlError;
import dev.plainquery.events.errors.SqlErrorKind;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The sentences in which lessons describe failures and changes. */
public final class Analyses {
    private static final Map<String, String> SENTENCES = DataFiles.pairs(Analyses.class, "analyses.txt");
    private static final int LONGEST_DETAIL = 300;

    /** The messages of these kinds are about the query, and not about a row that it met. */
    private static final Set<SqlErrorKind> TOLD_IN_FULL = EnumSet.of(
            SqlErrorKind.UNKNOWN_TABLE,
            SqlErrorKind.UNKNOWN_COLUMN,
            SqlErrorKind.AMBIGUOUS_COLUMN,
            SqlErrorKind.UNKNOWN_FUNCTION,
            SqlErrorKind.GROUPING);

    private Analyses() {}

    public static String rejected(@Nullable String comment) {
        return sentence("rejected") + (comment == null ? "" : " " + Excerpt.of(comment, LONGEST_DETAIL));
    }

    static String of(SqlError error) {
        String general = sentence(error.kind().name().toLowerCase(Locale.ROOT));
        return TOLD_IN_FULL.contains(error.kind()) && !error.names().isEmpty()
                ? general + " (" + Excerpt.of(String.join(", ", error.names()), LONGEST_DETAIL) + ")"
                : general;
    }

    static String changed(Change change) {
        return sentence("changed").formatted(change.before(), change.after());
    }

    static String instead(String corrected) {
        return sentence("instead").formatted(corrected);
    }

    private static String sentence(String name) {
        return Objects.requireNonNull(SENTENCES.get(name), name);
    }
}
