package dev.plainquery.sqlgen.values;

import dev.plainquery.catalog.TableName;

public record ColumnName(TableName table, String column) {}
