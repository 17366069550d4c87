package dev.plainquery.sqlgen.embeddings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plainquery.testing.StandIn;
import dev.plainquery.testing.StandIn.Canned;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddingsTest {
    private static final String CHECKSUM_OF_ABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

    /** An ONNX graph of one Gather, which gives the piece numbered n the vector (n, 1), for n from 0 to 5. */
    private static final String TINY_MODEL =
            "CAg6eQoZCgF3CglpbnB1dF9pZHMSAW8iBkdhdGhlchIBZyo7CAYIAhABQgF3SjAAAAAAAACAPwAAgD8AAIA/AAAAQA"
                    + "AAgD8AAEBAAACAPwAAgEAAAIA/AACgQAAAgD9aEQoJaW5wdXRfaWRzEgQKAggHYgkKAW8SBAoCCAFCAhAN";

    @TempDir
    Path folder;

    @Test
    void fetchesAModelOnce() throws Exception {
        try (StandIn hub = new StandIn(Canned.of(200, "abc"))) {
            HubModel model =
                    new HubModel(hub.url().resolve("/model/"), folder, Map.of("onnx/model.onnx", CHECKSUM_OF_ABC));
            assertThat(model.isFetched()).isFalse();
            model.fetch();
            assertThat(model.fetch().resolve("onnx/model.onnx")).hasContent("abc");
            assertThat(hub.requests()).hasSize(1);
        }
    }

    @Test
    void keepsNothingButTheExpectedFile() throws IOException {
        try (StandIn hub = new StandIn(Canned.of(200, "a sign-in page"))) {
            HubModel model = new HubModel(hub.url().resolve("/model/"), folder, Map.of("model.onnx", CHECKSUM_OF_ABC));
            assertThatThrownBy(model::fetch).hasMessageContaining("model.onnx");
            assertThat(folder).isEmptyDirectory();
        }
    }

    @Test
    void asksAnEndpointForEachTextOnceAndRestsWhenItFails() throws IOException {
        String two = "{\"data\": [{\"index\": 0, \"embedding\": [3, 4]}, {\"index\": 1, \"embedding\": [4, 3]}]}";
        try (StandIn endpoint = new StandIn(Canned.of(200, two), Canned.of(500, "{}"));
                Embeddings embeddings =
                        new Embeddings(() -> new RemoteEmbedder(endpoint.url(), "small", Optional.of("secret")))) {
            List<Meaning> meanings =
                    embeddings.inBackground(List.of("a", "b", "a")).join();
            assertThat(meanings.get(0).likeness(meanings.get(1))).isBetween(0.95f, 0.97f);
            assertThat(embeddings.inBackground(List.of("b")).join()).containsExactly(meanings.get(1));
            assertThat(endpoint.requests())
                    .singleElement()
                    .satisfies(request -> assertThat(request.headers().getFirst("Authorization"))
                            .isEqualTo("Bearer secret"));

            assertThat(embeddings.now("a question")).isEmpty();
            assertThat(embeddings.now("another")).isEmpty();
            assertThat(endpoint.requests()).hasSize(2);
        }
    }

    @Test
    void goesWithoutWhenAFolderHoldsNoModel() {
        try (Embeddings embeddings = new Embeddings(() -> LocalEmbedder.in(folder))) {
            assertThatThrownBy(() -> embeddings.inBackground(List.of("a")).join())
                    .hasMessageContaining("holds none of");
            assertThat(embeddings.isAvailable()).isFalse();
        }
    }

    @Test
    void runsAModelFromAFolder() throws Exception {
        Files.write(folder.resolve("vocab.txt"), List.of("[UNK]", "[CLS]", "[SEP]", "cafe", "##s", "?"));
        Files.write(folder.resolve("model.onnx"), Base64.getDecoder().decode(TINY_MODEL));
        assertThat(LocalEmbedder.in(folder).embed(List.of("Cafés? Tea")).getFirst())
                .containsExactly(0 + 1 + 2 + 3 + 4 + 5, 6);
    }
}
