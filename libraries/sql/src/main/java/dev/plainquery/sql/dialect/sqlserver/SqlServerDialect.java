package dev.plainquery.sql.dialect.sqlserver;

import dev.plainquery.sql.dialect.AssembledDialect;
import dev.plainquery.sql.documents.composed.ComposedDocumentSyntax;

public final class SqlServerDialect extends AssembledDialect {
    public SqlServerDialect() {
        super(
                "mssql",
                "SQL Server",
                new SqlServerGrammar(),
                new SqlServerPhrasing(),
                new SqlServerEngine(),
                new ComposedDocumentSyntax(new SqlServerJson(), new SqlServerGrammar(), new SqlServerPhrasing()));
    }
}
