package dev.plainquery.sql.guard;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.access.View;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.SqlErrorKind;
import dev.plainquery.events.query.Fix;
import dev.plainquery.sql.RejectedSqlException;
import dev.plainquery.sql.access.AccessRules;
import dev.plainquery.sql.access.GroupByKey;
import dev.plainquery.sql.access.RowFilter;
import dev.plainquery.sql.dialect.Dialect;
import dev.plainquery.sql.dialect.Dialects;
import dev.plainquery.sql.dialect.DocumentSyntax;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.documents.Expansions;
import dev.plainquery.sql.mending.Mender;
import dev.plainquery.sql.mending.StoredSpellings;
import dev.plainquery.sql.names.NameErrors;
import dev.plainquery.sql.names.NameResolver;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.parser.SqlParser;
import dev.plainquery.sql.render.SqlRenderer;
import dev.plainquery.sql.tree.Node;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import dev.plainquery.sql.tree.Trees;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;

/**
 * The parser wall and the access rules, for one view of a connection. It is safe to share between threads, and keeps
 * the view's row filters once it has read them. Every refusal is a {@link RejectedSqlException}.
 */
public final class QueryGuard {
    private final Grammar grammar;
    private final DocumentSyntax documents;
    private final View view;
    private final NameResolver resolver;
    private final Harmlessness harmlessness;
    private final RowFilters rowFilters;

    /** @param whole the unrestricted catalog, which only row filters are read against */
    public QueryGuard(Dialect dialect, Catalog whole, View view, ConnectionSettings settings) {
        this.grammar = dialect.grammar();
        this.documents = dialect.documents();
        this.view = view;
        this.resolver = new NameResolver(grammar, view.catalog());
        this.harmlessness = new Harmlessness(grammar, view.catalog(), settings.extraFunctions());
        this.rowFilters = new RowFilters(grammar, whole, new Harmlessness(grammar, whole, settings.extraFunctions()));
    }

    public static QueryGuard of(Snapshot snapshot, View view) {
        return new QueryGuard(
                Dialects.of(snapshot.databaseType()), snapshot.whole().catalog(), view, snapshot.settings());
    }

    /** @param mend whether to put right what has exactly one possible fix, other than literals */
    public GuardedQuery check(String sql, boolean mend) {
        return mend
                ? mend(sql, StoredSpellings.NONE)
                : guarded(resolver.resolve(new SqlParser(grammar).query(sql)), List.of());
    }

    /** Checks a query after putting right what has exactly one possible fix, literals included. */
    public GuardedQuery mend(String sql, StoredSpellings spellings) {
        Mender.Mended mended = new Mender(grammar, documents.operators(), view, spellings).mend(sql);
        return guarded(mended.resolved(), mended.fixes());
    }

    /** As {@link #mend}, and joins on the keys of different things are put right too. */
    public GuardedQuery mendWithJoins(String sql, StoredSpellings spellings) {
        Mender mender = new Mender(grammar, documents.operators(), view, spellings);
        Mender.Mended mended = mender.withJoinsByKeys(mender.mend(sql));
        return guarded(mended.resolved(), mended.fixes());
    }

    /** Checks what code has made of a query that had passed, and keeps the record of its fixes. */
    public GuardedQuery rewritten(GuardedQuery query, SqlQuery changed) {
        if (Trees.same(changed, query.resolved().query())) {
            return query;
        }
        // By way of text, so that no node stands in two places.
        String sql = new SqlRenderer(grammar).render(changed);
        return guarded(resolver.resolve(new SqlParser(grammar).query(sql)), query.fixes());
    }

    private GuardedQuery guarded(ResolvedQuery written, List<Fix> fixes) {
        SqlQuery folded = Expansions.folded(written.query(), view.catalog(), documents, grammar);
        ResolvedQuery resolved = Trees.same(folded, written.query()) ? written : resolver.resolve(folded);
        harmlessness.require(resolved.query());
        NameErrors.requireNone(resolved);
        if (resolved.tables().stream().noneMatch(VirtualTables::isVirtual)) {
            return new GuardedQuery(this, resolved, resolved, fixes);
        }
        SqlQuery expanded =
                new VirtualTables(withKeysSpelledOut(resolved, VirtualTables::isVirtual), documents).expand();
        harmlessness.require(expanded);
        return new GuardedQuery(this, resolved, resolver.resolveFully(expanded), fixes);
    }

    private ResolvedQuery withKeysSpelledOut(ResolvedQuery resolved, Predicate<Table> replaced) {
        SqlQuery grouped = new GroupByKey(resolved, replaced).apply();
        return Trees.same(grouped, resolved.query()) ? resolved : resolver.resolveFully(grouped);
    }

    /**
     * Checks a rule's {@code rows} before it is saved; the error is meant for an administrator.
     *
     * @return a query that reads no row, and that fails if the database does not accept the filter
     */
    public String rowFilterProbe(TableName table, String rows) {
        return new SqlRenderer(grammar).render(rowFilters.read(table, rows).probe());
    }

    /** The names of the attributes that a rule's {@code rows} needs. */
    public Set<String> attributesOf(TableName table, String rows) {
        return rowFilters.read(table, rows).attributes();
    }

    View view() {
        return view;
    }

    String executableSql(ResolvedQuery checked, JsonNode attributes) {
        ResolvedQuery resolved = withKeysSpelledOut(checked, table -> AccessRules.restricts(view, table));
        BinaryOperator<Node> pins = new PinNames(resolved, harmlessness);
        AccessRules rules =
                new AccessRules(resolved, view, pins, table -> rowFilter(table).bind(attributes));
        return new SqlRenderer(grammar).render(rules.apply());
    }

    private RowFilter rowFilter(TableName table) {
        String rows = Objects.requireNonNull(
                Objects.requireNonNull(view.rules().get(table)).rows());
        try {
            return rowFilters.cached(table, rows);
        } catch (RejectedSqlException exception) {
            // Its text would quote the filter, which is not the caller's to see.
            throw RejectedSqlException.of(
                    SqlErrorKind.PERMISSION,
                    ErrorCode.PERMISSION_DENIED,
                    "The access rule for \"" + view.catalog().label(table) + "\" no longer fits the database.",
                    "Ask an administrator to save the policy again.",
                    List.of());
        }
    }
}
