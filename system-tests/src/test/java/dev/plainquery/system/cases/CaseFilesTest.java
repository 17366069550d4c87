package dev.plainquery.system.cases;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.plainquery.events.json.Json;
import dev.plainquery.system.SharedProduct;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/** Runs the files in {@code cases}, whose README gives their format. */
class CaseFilesTest {
    @TestFactory
    List<DynamicNode> cases() throws IOException {
        List<DynamicNode> cases = new ArrayList<>();
        try (var files = Files.newDirectoryStream(Path.of("src/test/resources/cases"), "*.toml")) {
            for (Path file : files) {
                JsonNode document = new TomlMapper().readTree(file.toFile());
                for (JsonNode own : document.path("case")) {
                    ObjectNode whole = Json.MAPPER.createObjectNode();
                    Stream.of(document.path("defaults"), own).forEach(part -> part.forEachEntry(whole::set));
                    boolean scripted = document.path("model").asText().equals("scripted");
                    cases.add(DynamicContainer.dynamicContainer(
                            file.getFileName() + ": " + own.path("name").asText(),
                            Stream.of(whole)
                                    .flatMap(one -> new CaseRun(
                                                    one,
                                                    (scripted
                                                                    ? SharedProduct.withModel()
                                                                    : SharedProduct.withoutModel())
                                                            .api())
                                            .tests())));
                }
            }
        }
        assertThat(cases).isNotEmpty();
        return cases;
    }
}
