package dev.plainquery.executor.documents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Relationship;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.VirtualSource;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Caller;
import dev.plainquery.events.query.Warning;
import dev.plainquery.executor.TestExecutor;
import dev.plainquery.executor.access.GuardedDatabase;
import dev.plainquery.sql.dialect.Dialects;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.testing.OtherDatabase;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Copied to another database, the documents of every case must give the virtual tables, rows and warnings that they give in PostgreSQL. */
abstract class CopiedDocumentsSuite {
    private static final int MOST_COMPARED_COLUMNS = 20;
    private static final TestExecutor EXECUTOR = TestExecutor.USUAL;

    protected abstract OtherDatabase newDatabase();

    protected abstract String jsonType();

    /** Columns that this database is known to read otherwise, as {@code table.column}. */
    protected abstract Set<String> exceptions();

    @TestFactory
    Stream<DynamicTest> cases() throws IOException {
        return Connected.cases(DocumentCasesTest.class, "documents.toml")
                .required("case")
                .valueStream()
                .map(entry -> DynamicTest.dynamicTest(
                        entry.required("name").asText(),
                        () -> compare(
                                entry.required("setup").asText(),
                                Json.MAPPER.convertValue(
                                        entry.withObjectProperty("settings"),
                                        new TypeReference<Map<String, String>>() {}))));
    }

    @TestFactory
    Stream<DynamicTest> dirtyDocuments() {
        return IntStream.of(0, 3)
                .mapToObj(seed -> DynamicTest.dynamicTest(
                        "seed " + seed, () -> compare(new DirtyDocumentsPropertyTest.Writer(seed).script(), Map.of())));
    }

    private void compare(String setup, Map<String, String> settings) throws SQLException {
        OtherDatabase other = newDatabase();
        try (Connected original = Connected.to(setup, settings)) {
            copy(original, other);
            Map<String, Object> request = new HashMap<>(other.connectRequest());
            request.putAll(settings);
            EXECUTOR.connector.connect(Json.write(request).getBytes(StandardCharsets.UTF_8));
            Supplier<Snapshot> snapshot = () -> EXECUTOR.snapshots.current(other.name(), Caller.LOCAL);
            try {
                await().atMost(Duration.ofMinutes(2))
                        .until(() -> EXECUTOR.summaries
                                .of(snapshot.get(), Caller.LOCAL)
                                .orElseThrow()
                                .profiled());
                assertThat(columns(snapshot.get())).isEqualTo(columns(original.snapshot()));
                original.snapshot().whole().catalog().tables().stream()
                        .filter(table -> table.source() != null)
                        .forEach(table -> assertThat(answer(EXECUTOR.guarded.of(snapshot.get(), Caller.LOCAL), table))
                                .as(table.name().name())
                                .containsExactlyElementsOf(answer(original.asAdministrator(), table)));
            } finally {
                EXECUTOR.connector.delete(snapshot.get().stamp());
            }
        }
    }

    /** In any order: fields that are equally common stand as the sample met them. */
    private static Map<String, Set<String>> columns(Snapshot snapshot) {
        return DocumentCasesTest.virtualTables(snapshot).entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, table -> Set.of(table.getValue().split(", "))));
    }

    /** The rows and then the warnings. Not every database gives a computed boolean or instant a type of its own. */
    private List<String> answer(GuardedDatabase database, Table table) {
        Grammar grammar = database.dialect().grammar();
        String sql = table.columns().stream()
                .limit(MOST_COMPARED_COLUMNS)
                .filter(column -> Objects.requireNonNull(table.source())
                                .origin(column.name())
                                .role()
                        != VirtualSource.Role.DOCUMENT_NUMBER)
                .filter(column -> !exceptions().contains(table.name().name() + "." + column.name()))
                .map(column -> grammar.identifier(column.name()))
                .collect(Collectors.joining(
                        ", ",
                        "SELECT ",
                        " FROM " + grammar.identifier(table.name().name())));
        return Stream.concat(
                        Connected.rows(database, sql).stream()
                                .map(row -> row.replace("true", "1")
                                        .replace("false", "0")
                                        .replace(":00Z", ":00"))
                                .sorted(),
                        new DocumentWarnings(
                                        database,
                                        database.guard().check(sql, false).resolved())
                                .count(Connected.limits(1)).stream().map(Warning::message))
                .toList();
    }

    private void copy(Connected original, OtherDatabase other) throws SQLException {
        Grammar grammar = Dialects.of(other.type()).grammar();
        List<Table> tables = original.snapshot().whole().catalog().tables().stream()
                .filter(table -> table.source() == null)
                .toList();
        for (Table table : tables) {
            String name = grammar.identifier(table.name().name());
            other.run(table.columns().stream()
                    .map(column -> grammar.identifier(column.name()) + " " + type(column)
                            + (table.primaryKey().contains(column.name()) ? " PRIMARY KEY" : ""))
                    .collect(Collectors.joining(", ", "CREATE TABLE " + name + " (", ")")));
            try (var connection = other.connect();
                    var insert = connection.prepareStatement("INSERT INTO " + name + " VALUES (?"
                            + ", ?".repeat(table.columns().size() - 1) + ")")) {
                for (List<Object> row : original.database()
                        .rows("SELECT * FROM " + original.asAdministrator().spell(table.name()))) {
                    for (int index = 0; index < row.size(); index++) {
                        insert.setString(index + 1, Objects.toString(row.get(index), null));
                    }
                    insert.addBatch();
                }
                insert.executeBatch();
            }
        }
        tables.stream()
                .flatMap(table -> table.foreignKeys().stream())
                .filter(Relationship::declared)
                .forEach(key -> other.run("ALTER TABLE %s ADD FOREIGN KEY (%s) REFERENCES %s (%s)"
                        .formatted(
                                key.from().name(),
                                key.fromColumns().getFirst(),
                                key.to().name(),
                                key.toColumns().getFirst())));
    }

    private String type(Column column) {
        return switch (column.type()) {
            case JSON -> jsonType();
            case INTEGER -> "int";
            case DECIMAL -> "decimal(30, 6)";
            case DATE -> "date";
            default -> "varchar(200)";
        };
    }
}
