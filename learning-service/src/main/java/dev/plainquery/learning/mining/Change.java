package dev.plainquery.learning.mining;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The one stretch in which a mended query differs from the query before it. */
record Change(String before, String after) {
    /** Stretches between spaces, with string literals kept whole. */
    private static final Pattern PIECE = Pattern.compile("(?:'(?:[^']++|'')*+'|\\S)++");

    private static final int LONGEST = 160;

    /** Empty when they are the same, or differ too widely to teach anything. */
    static Optional<Change> between(String failed, String mended) {
        List<String> before = pieces(failed);
        List<String> after = pieces(mended);
        int shorter = Math.min(before.size(), after.size());
        int start = 0;
        while (start < shorter && before.get(start).equalsIgnoreCase(after.get(start))) {
            start++;
        }
        int tail = 0;
        while (tail < shorter - start
                && before.reversed().get(tail).equalsIgnoreCase(after.reversed().get(tail))) {
            tail++;
        }
        if (start + tail == shorter && before.size() != after.size()) {
            // Something was only added or only removed, which means little without its neighbour.
            start = Math.max(0, start - 1);
        }
        Change change = new Change(
                String.join(" ", before.subList(start, before.size() - tail)),
                String.join(" ", after.subList(start, after.size() - tail)));
        boolean teaches = !change.before().isEmpty()
                && Math.max(change.before().length(), change.after().length()) <= LONGEST;
        return teaches ? Optional.of(change) : Optional.empty();
    }

    private static List<String> pieces(String sql) {
        return PIECE.matcher(sql).results().map(found -> found.group()).toList();
    }
}
