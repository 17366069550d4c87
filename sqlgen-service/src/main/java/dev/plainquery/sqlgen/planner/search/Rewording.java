package dev.plainquery.sqlgen.planner.search;

/** A change to a question's characters that leaves only one of its readings. */
public record Rewording(int start, int end, String text) {
    public String appliedTo(String question) {
        return question.substring(0, start) + text + question.substring(end);
    }
}
