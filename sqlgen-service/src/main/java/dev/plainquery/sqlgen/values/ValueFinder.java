package dev.plainquery.sqlgen.values;

import java.util.List;

/** Finds the stored values that a question names, among those that one caller may see. */
public interface ValueFinder {
    /** Every exact match of any phrase, in every column, and the best few inexact ones for each phrase; best first. */
    List<ValueMatch> findIn(String question);
}
