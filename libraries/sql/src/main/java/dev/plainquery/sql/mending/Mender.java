package dev.plainquery.sql.mending;

import dev.plainquery.catalog.access.View;
import dev.plainquery.events.errors.SqlErrorKind;
import dev.plainquery.events.query.Fix;
import dev.plainquery.sql.RejectedSqlException;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.documents.JsonOperators;
import dev.plainquery.sql.names.NameResolver;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.parser.SqlParser;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import dev.plainquery.sql.tree.Trees;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Puts right, with no model, the mistakes that have exactly one possible fix. */
public final class Mender {
    /** A fixed name can uncover the next: a table's columns are known only once the table is. */
    private static final int MOST_ROUNDS = 8;

    private static final int MOST_MISTAKES = 200;

    private final Grammar grammar;
    private final JsonOperators json;
    private final View view;
    private final StoredSpellings spellings;
    private final NameResolver resolver;

    /** @param resolved may still hold names that could not be mended */
    public record Mended(ResolvedQuery resolved, List<Fix> fixes) {}

    public Mender(Grammar grammar, JsonOperators json, View view, StoredSpellings spellings) {
        this.json = json;
        this.grammar = grammar;
        this.view = view;
        this.spellings = spellings;
        this.resolver = new NameResolver(grammar, view.catalog());
    }

    public Mended mend(String sql) {
        Set<Fix> fixes = new LinkedHashSet<>();
        ResolvedQuery resolved = read(sql, fixes);
        resolved = run(new ForeignFunctions(), resolved, fixes);
        resolved = run(new OutputAliases(), resolved, fixes);
        KnownValues values = new KnownValues(view, spellings);
        // A stored value is better evidence than a loose likeness to a column, and worse than a close one.
        List<Pass> namePasses = List.of(
                new WrongTables(),
                new KeywordColumns(),
                new WrongQualifiers(),
                new WrongColumns(Likeness.SPACING),
                new WrongDocumentTables(),
                new BareWords(values),
                new WrongColumns(Likeness.TYPO),
                new WrongJoinKeys(),
                new UnjoinedTables(),
                new EqualColumns());
        for (int round = 0; round < MOST_ROUNDS && resolved.unresolved().size() <= MOST_MISTAKES; round++) {
            SqlQuery before = resolved.query();
            for (Pass pass : namePasses) {
                resolved = run(pass, resolved, fixes);
            }
            if (Trees.same(before, resolved.query())) {
                break;
            }
        }
        if (resolved.unresolved().isEmpty()) {
            resolved = run(new WrongJsonLevels(json), resolved, fixes);
            resolved = run(new LiteralSpellings(values), resolved, fixes);
        }
        return new Mended(resolved, List.copyOf(fixes));
    }

    /** Apart from the rest, since it changes valid SQL, in which a person may mean what a model would not. */
    public Mended withJoinsByKeys(Mended mended) {
        if (!mended.resolved().unresolved().isEmpty()) {
            return mended;
        }
        Set<Fix> fixes = new LinkedHashSet<>(mended.fixes());
        ResolvedQuery resolved = run(new MismatchedJoins(), mended.resolved(), fixes);
        return new Mended(resolved, List.copyOf(fixes));
    }

    /** Names that lack their quotes are looked for only in a text that does not work as it stands. */
    private ResolvedQuery read(String sql, Set<Fix> fixes) {
        List<Fix> asWritten = new ArrayList<>();
        ResolvedQuery resolved;
        try {
            resolved = resolver.resolve(new SqlParser(grammar).lenientQuery(sql, asWritten::add));
        } catch (RejectedSqlException exception) {
            return (exception.error().kind() == SqlErrorKind.SYNTAX
                            ? withQuotes(sql, fixes)
                            : Optional.<ResolvedQuery>empty())
                    .orElseThrow(() -> exception);
        }
        Optional<ResolvedQuery> quoted = resolved.unresolved().isEmpty() ? Optional.empty() : withQuotes(sql, fixes);
        if (quoted.isEmpty()) {
            fixes.addAll(asWritten);
        }
        return quoted.orElse(resolved);
    }

    private Optional<ResolvedQuery> withQuotes(String sql, Set<Fix> fixes) {
        List<Fix> made = new ArrayList<>();
        String quoted = new UnquotedNames(grammar, view.catalog()).quote(sql, made::add);
        if (made.isEmpty()) {
            return Optional.empty();
        }
        try {
            ResolvedQuery resolved = resolver.resolve(new SqlParser(grammar).lenientQuery(quoted, made::add));
            fixes.addAll(made);
            return Optional.of(resolved);
        } catch (RejectedSqlException stillWrong) {
            // The error worth reporting is the one in the text as it was written.
            return Optional.empty();
        }
    }

    private ResolvedQuery run(Pass pass, ResolvedQuery resolved, Set<Fix> fixes) {
        Edits edits = new Edits(grammar);
        pass.propose(resolved, edits);
        fixes.addAll(edits.fixes());
        return edits.isEmpty() ? resolved : resolver.resolve(edits.applyTo(resolved.query()));
    }
}
