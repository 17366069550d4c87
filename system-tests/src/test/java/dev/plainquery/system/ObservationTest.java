package dev.plainquery.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import dev.plainquery.testing.Api;
import dev.plainquery.testing.RunningProduct;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpRequest;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ObservationTest {
    private static final String TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";

    @Test
    void aQuestionIsOneTraceAndIsCountedWithNoDataInEither() throws IOException {
        List<String> batches = new CopyOnWriteArrayList<>();
        HttpServer collector = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        collector.createContext("/v1/traces", exchange -> {
            try (exchange) {
                batches.add(new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.ISO_8859_1));
                exchange.sendResponseHeaders(200, -1);
            }
        });
        collector.start();
        Map<String, String> settings = Map.of(
                "QUARKUS_OTEL_SDK_DISABLED", "false",
                "QUARKUS_OTEL_EXPORTER_OTLP_ENDPOINT",
                        "http://127.0.0.1:" + collector.getAddress().getPort(),
                "QUARKUS_OTEL_BSP_SCHEDULE_DELAY", "200ms");
        try (RunningProduct product = RunningProduct.standalone(settings)) {
            Api api = product.api();

            api.send(api.request("/database/query-and-execute")
                            .header("Content-Type", "application/json")
                            .header("traceparent", "00-" + TRACE + "-00f067aa0ba902b7-01")
                            .POST(HttpRequest.BodyPublishers.ofString(
                                    "{\"question\": \"How many customers are in Norway?\"}")))
                    .requireSuccess();

            // In OTLP's encoding a span's name follows its trace id, its own id and its parent's.
            String inTrace =
                    "(?s)" + Pattern.quote(new String(HexFormat.of().parseHex(TRACE), StandardCharsets.ISO_8859_1))
                            + ".{1,40}";
            for (String topic :
                    List.of("question-received", "intent-classified", "sql-generated", "execution-succeeded")) {
                await(topic)
                        .atMost(Duration.ofSeconds(30))
                        .until(() -> Pattern.compile(inTrace + topic)
                                .matcher(batches.toString())
                                .find());
            }
            String metrics = api.get("/q/metrics").body();
            assertThat(metrics)
                    .containsPattern("plainquery_questions_total\\{.*status=\"success\".*written_by=\"rules\".*} 1.0")
                    .contains("plainquery_stage_seconds_count", "plainquery_in_hand{group=\"executor\"");
            assertThat(batches + metrics + product.log()).doesNotContain("Norway");
        } finally {
            collector.stop(0);
        }
    }
}
