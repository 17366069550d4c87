package dev.plainquery.sql.dialect.mysql;

import dev.plainquery.sql.dialect.AssembledDialect;
import dev.plainquery.sql.documents.composed.ComposedDocumentSyntax;

public final class MysqlDialect extends AssembledDialect {
    public MysqlDialect() {
        super(
                "mysql",
                "MySQL or MariaDB",
                new MysqlGrammar(),
                new MysqlPhrasing(),
                new MysqlEngine(),
                new ComposedDocumentSyntax(new MysqlJson(), new MysqlGrammar(), new MysqlPhrasing()));
    }
}
