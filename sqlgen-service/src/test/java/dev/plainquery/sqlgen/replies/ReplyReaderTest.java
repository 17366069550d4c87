package dev.plainquery.sqlgen.replies;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.events.query.Usage;
import dev.plainquery.model.Completion;
import dev.plainquery.sql.dialect.Dialects;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class ReplyReaderTest {
    private final ReplyReader reader = new ReplyReader(Dialects.of("postgres").grammar(), "parcel"::equals);

    @TestFactory
    Stream<DynamicTest> findsWhatEachShapeOfReplyComesTo() throws IOException {
        return new TomlMapper()
                .readTree(DataFiles.text(getClass(), "replies.toml"))
                .propertyStream()
                .map(entry -> DynamicTest.dynamicTest(
                        entry.getKey(),
                        () -> assertThat(read(entry.getValue().path("reply").asText()))
                                .as(entry.getKey())
                                .isEqualTo(expected(entry.getValue()))));
    }

    @Test
    void neverTakesAQueryFromAReplyThatWasCutOff() {
        assertThat(reader.read(new Completion("SELECT count(*) FROM parcel", Usage.NONE, true)))
                .isEqualTo(ModelReply.Unusable.CUT_OFF);
    }

    @Test
    void readsTheModelsDiagnosisAndConfidence() {
        ModelReply expected = new ModelReply.Sql("SELECT 1", "The column is called kg.", 0.9);
        assertThat(read("**Diagnosis:** The column is called kg.\nConfidence: 90%\n```sql\nSELECT 1\n```"))
                .isEqualTo(expected);
        assertThat(read("{\"diagnosis\": \"The column is called kg.\", \"confidence\": 0.9, \"sql\": \"SELECT 1\"}"))
                .isEqualTo(expected);
    }

    @Test
    void survivesAnyMixtureOfPieces() {
        List<String> pieces = List.of(
                "SELECT ",
                "select ",
                "```",
                "'",
                "\"",
                "(",
                ")",
                ";",
                "\n",
                "{\"sql\": ",
                "--",
                "/*",
                "WITH a AS (",
                "`",
                ". ",
                "The ",
                "$$",
                "}");
        Random random = new Random(7);
        for (int round = 0; round < 2000; round++) {
            String reply =
                    random.ints(12, 0, pieces.size()).mapToObj(pieces::get).collect(Collectors.joining());
            if (read(reply) instanceof ModelReply.Sql sql) {
                assertThat(sql.sql()).as(reply).containsPattern("(?is)^[(\\s]*(select|with)");
            }
        }
    }

    private ModelReply read(String text) {
        return reader.read(new Completion(text, Usage.NONE, false));
    }

    private static ModelReply expected(JsonNode example) {
        if (example.has("sql")) {
            return new ModelReply.Sql(example.get("sql").asText(), null, null);
        }
        return example.has("words")
                ? new ModelReply.Words(example.get("words").asText())
                : ModelReply.Unusable.valueOf(example.get("unusable").asText());
    }
}
