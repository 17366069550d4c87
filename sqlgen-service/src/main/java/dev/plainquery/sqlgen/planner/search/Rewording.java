package dev.plainquery.sqlgen.planner.search;

import java.util.Comparator;
import java.util.List;

/** A change to a question's characters that leaves only one of its readings. */
public record Rewording(int start, int end, String text) {
    public static String applyAll(String question, List<Rewording> changes) {
        StringBuilder text = new StringBuilder(question);
        changes.stream()
                .sorted(Comparator.comparingInt(Rewording::start).reversed())
                .forEach(change -> text.replace(change.start, change.end, change.text));
        return text.toString();
    }
}
