package dev.plainquery.executor.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.words.DataFiles;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class ColumnMeaningTest {
    private static JsonNode cases() throws IOException {
        return new TomlMapper().readTree(DataFiles.text(ColumnMeaningTest.class, "columns.toml"));
    }

    @TestFactory
    Stream<DynamicTest> judgesColumnsByName() throws IOException {
        return cases().get("names")
                .propertyStream()
                .flatMap(type -> type.getValue()
                        .propertyStream()
                        .flatMap(meaning -> meaning.getValue()
                                .valueStream()
                                .map(name -> dynamicTest(
                                        type.getKey() + " " + name,
                                        () -> assertThat(judged(name.asText(), type.getKey()))
                                                .as(name.asText())
                                                .isEqualTo(SemanticType.valueOf(meaning.getKey()))))));
    }

    @Test
    void knowsSecretAndPersonalValuesByTheirLook() throws IOException {
        assertThat(cases().at("/looks/sensitive").valueStream().map(JsonNode::asText))
                .isNotEmpty()
                .allMatch(Sensitivity::byLook);
        assertThat(cases().at("/looks/ordinary").valueStream().map(JsonNode::asText))
                .isNotEmpty()
                .noneMatch(Sensitivity::byLook);
    }

    private static SemanticType judged(String name, String type) {
        Column column =
                new Column(name, type, ValueType.valueOf(type), true, List.of(), SemanticType.OTHER, null, null);
        return SemanticTypes.of(
                new Table(
                        new TableName("public", "any"),
                        Table.Kind.TABLE,
                        List.of(column),
                        List.of(),
                        List.of(),
                        List.of(),
                        null,
                        null,
                        null),
                column);
    }
}
