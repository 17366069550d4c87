package dev.plainquery.executor.documents;

import static org.assertj.core.api.SoftAssertions.assertSoftly;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.VirtualSource;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Warning;
import dev.plainquery.executor.access.GuardedDatabase;
import dev.plainquery.sql.guard.GuardedQuery;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

final class DocumentCasesTest {
    @TestFactory
    Stream<DynamicTest> cases() throws IOException {
        return Connected.cases(DocumentCasesTest.class, "documents.toml")
                .required("case")
                .valueStream()
                .map(entry -> DynamicTest.dynamicTest(entry.required("name").asText(), () -> check(entry)));
    }

    private static void check(JsonNode entry) {
        try (Connected connected = Connected.to(
                entry.required("setup").asText(),
                Json.MAPPER.convertValue(
                        entry.withObjectProperty("settings"), new TypeReference<Map<String, String>>() {}))) {
            assertSoftly(softly -> {
                if (entry.has("tables")) {
                    softly.assertThat(virtualTables(connected.snapshot()))
                            .isEqualTo(entry.get("tables")
                                    .propertyStream()
                                    .collect(Collectors.toMap(
                                            Map.Entry::getKey,
                                            table -> table.getValue().asText())));
                }
                entry.path("queries")
                        .forEach(query -> softly.assertThatCode(() -> checkQuery(connected, query, softly))
                                .as(query.required("sql").asText())
                                .doesNotThrowAnyException());
            });
        }
    }

    static Map<String, String> virtualTables(Snapshot snapshot) {
        return snapshot.whole().catalog().tables().stream()
                .filter(table -> table.source() != null)
                .collect(Collectors.toMap(
                        table -> table.name().name(),
                        table -> table.columns().stream()
                                .map(column ->
                                        table.source().origin(column.name()).role() == VirtualSource.Role.FIELD
                                                ? (column.name() + " " + column.type() + " " + column.semanticType())
                                                        .toLowerCase(Locale.ROOT)
                                                : column.name())
                                .collect(Collectors.joining(", "))));
    }

    private static void checkQuery(Connected connected, JsonNode query, SoftAssertions softly) {
        GuardedDatabase database = connected.asAdministrator();
        String sql = query.required("sql").asText();
        if (query.has("fails")) {
            softly.assertThatThrownBy(() -> database.guard().check(sql, true))
                    .as(sql)
                    .hasMessageContaining(query.get("fails").asText());
            return;
        }
        GuardedQuery guarded = database.guard().check(sql, true);
        List<String> expected = connected.rows(query.required("same_as").asText());
        softly.assertThat(connected.rows(guarded.shortSql())).as(sql).isEqualTo(expected);
        softly.assertThat(connected.database().rows(guarded.sql()))
                .as("run as shown: " + sql)
                .hasSameSizeAs(expected);
        softly.assertThat(database.guard().check(guarded.sql(), false).tables())
                .as("sent again: " + sql)
                .isEqualTo(guarded.tables());
        List<String> warnings = new DocumentWarnings(database, guarded.resolved())
                .count(Connected.limits(1)).stream().map(Warning::message).toList();
        softly.assertThat(warnings).as(sql).hasSize(query.path("warns").size());
        query.path("warns")
                .forEach(text -> softly.assertThat(String.join("\n", warnings)).contains(text.asText()));
    }
}
