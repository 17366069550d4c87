package dev.plainquery.benchmarks.guard;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.benchmarks.Suite;
import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.catalog.access.Policy;
import dev.plainquery.catalog.access.View;
import dev.plainquery.sql.dialect.Dialect;
import dev.plainquery.sql.dialect.Dialects;
import dev.plainquery.sql.dialect.engine.Address;
import dev.plainquery.sql.dialect.engine.Session;
import dev.plainquery.sql.guard.QueryGuard;
import dev.plainquery.testing.TestDatabase;
import dev.plainquery.testing.TestServers;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** A scratch PostgreSQL database, its catalog, and one transaction on it that is never committed. */
final class LoadedDatabase implements AutoCloseable {
    static final Dialect DIALECT = Dialects.of("postgres");

    private final Connection connection;
    private final Catalog catalog;

    /** Takes one database of a corpus with its right queries. */
    interface Visitor {
        void visit(LoadedDatabase database, Set<String> queries) throws SQLException;
    }

    LoadedDatabase(String script) throws SQLException {
        TestDatabase database = TestServers.newDatabase(script, "ANALYZE");
        Address address = Address.of(database.host(), database.port(), database.name(), database.user());
        try (Session session = DIALECT.engine().open(address, database.password(), Integer.MAX_VALUE)) {
            catalog = new Catalog("public", session.describe(session.relations()));
        }
        connection = database.connect();
        connection.setAutoCommit(false);
        run("SET LOCAL jit = off");
    }

    static List<Suite> suitesIn(Path corpora) {
        return Suite.in(corpora, "defog", "spider", "sparc");
    }

    /** Suites that share a database are visited together, and each distinct query once. */
    static void forEachIn(Path corpora, Visitor visitor) throws SQLException {
        Map<String, Set<String>> queries = new TreeMap<>();
        Map<String, String> scripts = new HashMap<>();
        for (Suite suite : suitesIn(corpora)) {
            for (JsonNode question : suite.questions()) {
                String name = question.get("database").asText();
                scripts.computeIfAbsent(name, suite::script);
                question.get("gold")
                        .forEach(gold -> queries.computeIfAbsent(name, key -> new LinkedHashSet<>())
                                .add(gold.asText()));
            }
        }
        for (Map.Entry<String, Set<String>> entry : queries.entrySet()) {
            try (LoadedDatabase database = new LoadedDatabase(Objects.requireNonNull(scripts.get(entry.getKey())))) {
                visitor.visit(database, entry.getValue());
            }
        }
    }

    Catalog catalog() {
        return catalog;
    }

    QueryGuard guard() {
        return new QueryGuard(DIALECT, catalog, View.unrestricted(catalog, List.of()), ConnectionSettings.DEFAULTS);
    }

    QueryGuard guard(Policy policy) {
        return new QueryGuard(
                DIALECT,
                catalog,
                View.unrestricted(catalog, List.of()).restrictedBy(policy),
                ConnectionSettings.DEFAULTS);
    }

    void run(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** The rows as text, sorted; empty if the database refuses the query. */
    Optional<List<String>> rows(String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            try {
                statement.execute("SAVEPOINT attempt; " + sql + "\n; RELEASE attempt");
            } catch (SQLException refused) {
                statement.execute("ROLLBACK TO attempt; RELEASE attempt");
                return Optional.empty();
            }
            statement.getMoreResults();
            return Optional.of(sorted(statement.getResultSet()));
        } catch (SQLException exception) {
            throw new IllegalStateException(exception);
        }
    }

    private static List<String> sorted(ResultSet result) throws SQLException {
        List<String> rows = new ArrayList<>();
        while (result.next()) {
            List<String> cells = new ArrayList<>();
            for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                cells.add(Objects.toString(result.getString(column), "\0"));
            }
            rows.add(String.join("\t", cells));
        }
        Collections.sort(rows);
        return rows;
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
