package dev.plainquery.executor.queries;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.events.errors.Failure;
import dev.plainquery.events.errors.SqlError;
import dev.plainquery.events.errors.SqlErrorKind;
import dev.plainquery.events.query.Fix;
import dev.plainquery.executor.access.GuardedDatabase;
import dev.plainquery.executor.access.GuardedDatabases;
import dev.plainquery.executor.database.DatabaseException;
import dev.plainquery.executor.refresh.Refresher;
import dev.plainquery.sql.RejectedSqlException;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.guard.GuardedQuery;
import dev.plainquery.sql.parser.Lexer;
import dev.plainquery.sql.parser.Token;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Brings the catalog up to date for SQL that names something which it, or the database, lacks. */
@Singleton
public final class CatchingUp {
    private static final int MOST_NAMES_IN_HINT = 5;

    private final Refresher refresher;
    private final GuardedDatabases databases;

    public CatchingUp(Refresher refresher, GuardedDatabases databases) {
        this.refresher = refresher;
        this.databases = databases;
    }

    static boolean isCalledFor(SqlError error) {
        return error.kind() == SqlErrorKind.UNKNOWN_TABLE || error.kind() == SqlErrorKind.UNKNOWN_COLUMN;
    }

    /** Whether code put another name, or a string, in place of a name that may be new in the database. */
    static boolean isCalledFor(GuardedQuery query) {
        return query.fixes().stream()
                .anyMatch(fix -> fix.kind() != Fix.Kind.DIALECT && fix.kind() != Fix.Kind.QUALIFIER);
    }

    /** Empty when nothing has changed, or when the database cannot say: the query's own error then stands. */
    Optional<GuardedDatabase> after(GuardedDatabase database, List<String> queries) {
        Snapshot known = database.snapshot();
        try {
            Snapshot latest = refresher.catchUp(known, tablesNamed(database, queries));
            return latest.stamp().catalogVersion() == known.stamp().catalogVersion()
                    ? Optional.empty()
                    : Optional.of(databases.of(latest, database.caller()));
        } catch (DatabaseException unreachable) {
            return Optional.empty();
        }
    }

    /** Does the work, and once more if it fails on a name and the catalog turns out to have been behind. */
    public <T> T retrying(GuardedDatabase database, String sql, Function<GuardedDatabase, T> work) {
        try {
            return work.apply(database);
        } catch (RejectedSqlException rejected) {
            if (!isCalledFor(rejected.error())) {
                throw rejected;
            }
            return work.apply(after(database, List.of(sql)).orElseThrow(() -> rejected));
        }
    }

    private static Set<TableName> tablesNamed(GuardedDatabase database, List<String> queries) {
        Catalog catalog = database.view().catalog();
        return queries.stream()
                .flatMap(sql -> tokens(sql, database.dialect().grammar()))
                .flatMap(token -> catalog.tablesNamed(token.text()).stream())
                .map(Table::storedIn)
                .collect(Collectors.toSet());
    }

    private static Stream<Token> tokens(String sql, Grammar grammar) {
        try {
            return Lexer.tokens(sql, grammar).stream();
        } catch (RejectedSqlException unreadable) {
            return Stream.empty();
        }
    }

    /** A table that was renamed has a name that no search for the old one finds, so the error names the new tables. */
    static SqlError withNewTables(SqlError error, Catalog before, Catalog after) {
        List<String> added = after.tables().stream()
                .map(Table::name)
                .filter(name -> before.table(name).isEmpty())
                .map(after::label)
                .limit(MOST_NAMES_IN_HINT)
                .toList();
        if (error.kind() != SqlErrorKind.UNKNOWN_TABLE || added.isEmpty()) {
            return error;
        }
        String news = "The database has changed, and now has: " + String.join(", ", added) + ".";
        Failure failure = error.failure();
        String hint = failure.hint() == null ? news : failure.hint() + " " + news;
        return new SqlError(
                error.kind(),
                new Failure(failure.code(), failure.message(), hint),
                error.names(),
                error.forModel() + "\n" + news);
    }
}
