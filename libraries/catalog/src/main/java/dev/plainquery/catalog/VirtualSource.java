package dev.plainquery.catalog;

import java.util.List;
import java.util.Map;

/**
 * How a virtual table is computed from the JSON columns of a real one.
 *
 * @param baseColumns for each virtual column, the real columns that it is read from
 */
public record VirtualSource(TableName base, Map<String, List<String>> baseColumns) {}
