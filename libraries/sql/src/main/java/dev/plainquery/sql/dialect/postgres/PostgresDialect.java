package dev.plainquery.sql.dialect.postgres;

import dev.plainquery.sql.dialect.AssembledDialect;

public final class PostgresDialect extends AssembledDialect {
    public PostgresDialect() {
        super(
                "postgres",
                "PostgreSQL",
                new PostgresGrammar(),
                new PostgresPhrasing(),
                new PostgresEngine(),
                new PostgresDocumentSyntax());
    }
}
