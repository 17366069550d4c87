package dev.plainquery.sql.dialect.postgres;

import dev.plainquery.sql.dialect.DocumentSyntax;

final class PostgresDocumentSyntax implements DocumentSyntax {}
