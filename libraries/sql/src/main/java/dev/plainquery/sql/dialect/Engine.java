package dev.plainquery.sql.dialect;

/** How to reach a database, read its catalog, run a query on it safely and understand what comes back. */
public interface Engine {}
