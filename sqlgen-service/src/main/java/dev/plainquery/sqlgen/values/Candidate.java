package dev.plainquery.sqlgen.values;

/** A stored value that is yet to be compared with the question. */
record Candidate(ColumnName column, String value) {}
