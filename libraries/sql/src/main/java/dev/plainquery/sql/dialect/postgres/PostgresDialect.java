package dev.plainquery.sql.dialect.postgres;

import dev.plainquery.sql.dialect.Coaching;
import dev.plainquery.sql.dialect.Dialect;
import dev.plainquery.sql.dialect.DocumentSyntax;
import dev.plainquery.sql.dialect.Engine;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.dialect.Phrasing;

public final class PostgresDialect implements Dialect {
    private final Grammar grammar = new PostgresGrammar();
    private final Phrasing phrasing = new PostgresPhrasing();
    private final Coaching coaching = Coaching.beside(PostgresDialect.class);
    private final Engine engine = new PostgresEngine();
    private final DocumentSyntax documents = new PostgresDocumentSyntax();

    @Override
    public String type() {
        return "postgres";
    }

    @Override
    public String displayName() {
        return "PostgreSQL";
    }

    @Override
    public Grammar grammar() {
        return grammar;
    }

    @Override
    public Phrasing phrasing() {
        return phrasing;
    }

    @Override
    public Coaching coaching() {
        return coaching;
    }

    @Override
    public Engine engine() {
        return engine;
    }

    @Override
    public DocumentSyntax documents() {
        return documents;
    }
}
