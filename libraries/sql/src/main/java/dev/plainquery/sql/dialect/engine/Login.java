package dev.plainquery.sql.dialect.engine;

/** @param defaultSchema where the database looks first for a name with no schema */
public record Login(String defaultSchema, boolean canWrite) {}
