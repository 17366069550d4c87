package dev.plainquery.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.plainquery.catalog.words.DataFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.function.ThrowingConsumer;

/** A TOML file of cases that lies beside a test. */
public record CaseFile(JsonNode root) {
    public static CaseFile beside(Class<?> test, String file) {
        try {
            return new CaseFile(new TomlMapper().readTree(DataFiles.text(test, file)));
        } catch (IOException exception) {
            throw new UncheckedIOException(exception);
        }
    }

    public String text(String key) {
        return root.required(key).asText();
    }

    /** One test for each entry of each titled list in a table. */
    public Stream<DynamicTest> each(String table, ThrowingConsumer<JsonNode> check) {
        return root.required(table)
                .propertyStream()
                .flatMap(list -> list.getValue()
                        .valueStream()
                        .map(entry ->
                                DynamicTest.dynamicTest(list.getKey() + ": " + entry, () -> check.accept(entry))));
    }
}
