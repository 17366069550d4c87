package dev.plainquery.catalog;

/** A relation's schema and name, as stored and unquoted. */
public record TableName(String schema, String name) {}
