package dev.plainquery.sql.dialect;

/** How a database reads inside JSON. */
public interface DocumentSyntax {}
