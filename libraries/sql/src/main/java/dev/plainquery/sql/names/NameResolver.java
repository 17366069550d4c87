package dev.plainquery.sql.names;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;

/** Finds what each name in a query means, by the database's own rules of scope, in one catalog. */
public final class NameResolver {
    private final Grammar grammar;
    private final Catalog catalog;

    public NameResolver(Grammar grammar, Catalog catalog) {
        this.grammar = grammar;
        this.catalog = catalog;
    }

    /** Names that mean nothing are listed in the result. */
    public ResolvedQuery resolve(SqlQuery query) {
        Bindings bindings = new Bindings(grammar, catalog);
        new QueryResolver(bindings).resolve(query, Scope.empty(grammar));
        return new ResolvedQuery(query, bindings);
    }

    /** @throws RejectedSqlException if a name means nothing */
    public ResolvedQuery resolveFully(SqlQuery query) {
        return NameErrors.requireNone(resolve(query));
    }
}
