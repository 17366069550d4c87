package dev.plainquery.system.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.events.json.Json;
import dev.plainquery.system.SharedProduct;
import dev.plainquery.testing.Api;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.spec.McpSchema;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Through the official client, as one tenant's courier. */
class McpTest {
    private static final Api API = SharedProduct.withModel().api();
    private static final Parcels PARCELS = Parcels.connectedTo(API);

    private final McpSyncClient client = clientWith(Parcels.courier(API, 1).key());

    @AfterEach
    void close() {
        client.close();
    }

    @Test
    void offersSevenToolsThatOnlyRead() {
        assertThat(client.initialize().serverInfo().name()).isEqualTo("plainquery");
        assertThat(client.listTools().tools())
                .allMatch(tool -> tool.annotations().readOnlyHint())
                .extracting(McpSchema.Tool::name)
                .containsExactly(
                        "ask",
                        "run_sql",
                        "list_connections",
                        "describe_table",
                        "search_columns",
                        "search_values",
                        "find_join_path");
    }

    @Test
    void asksAndRunsUnderTheCallersPolicy() {
        SharedProduct.MODEL.script("SELECT sum(kg) AS kg FROM parcel");

        assertThat(result("ask", "question", "What do all parcels weigh?")
                        .at("/data/0/kg")
                        .asInt())
                .isEqualTo(7);
        assertThat(result("run_sql", "sql_query", "SELECT 12345678901234567890.10 AS n")
                        .at("/data/0/n"))
                .hasToString("12345678901234567890.10");
    }

    @Test
    void describesAndSearchesTheCallersViewAlone() {
        assertThat(textOf(client.callTool(
                        McpSchema.CallToolRequest.builder("list_connections").build())))
                .contains(PARCELS.connection(), "parcel")
                .doesNotContain("wage");
        assertThat(result("describe_table", "table", "parcel")
                        .at("/foreign_keys/0/table")
                        .asText())
                .isEqualTo("depot");
        assertThat(result("search_columns", "query", "town wage eur").toString())
                .contains("town")
                .doesNotContain("wage");
        assertThat(result("search_values", "query", "oslo").toString()).contains("Oslo");
        assertThat(result("find_join_path", "tables", List.of("parcel", "depot"))
                        .toString())
                .contains("depot_id");
    }

    @Test
    void aFailureIsAResultThatTheAgentCanRead() {
        assertThat(List.of(
                        call("run_sql", "sql_query", "DELETE FROM parcel"),
                        call("run_sql", "sql_query", "SELECT eur FROM wage"),
                        call("describe_table", "table", "wage"),
                        call("find_join_path", "tables", List.of("parcel", "wage")),
                        call("ask", "question", 1)))
                .allSatisfy(result ->
                        assertThat(result.isError()).as(textOf(result)).isTrue());
    }

    @Test
    void aWrongKeyOpensNoSession() {
        try (McpSyncClient stranger = clientWith("pq_wrong")) {
            assertThatThrownBy(stranger::initialize).hasStackTraceContaining("Authorization");
        }
    }

    private JsonNode result(String tool, String argument, Object value) {
        McpSchema.CallToolResult result = call(tool, argument, value);
        assertThat(result.isError()).as(textOf(result)).isFalse();
        return Json.read(textOf(result), JsonNode.class);
    }

    private McpSchema.CallToolResult call(String tool, String argument, Object value) {
        return client.callTool(McpSchema.CallToolRequest.builder(tool)
                .arguments(PARCELS.request(argument, value))
                .build());
    }

    private static String textOf(McpSchema.CallToolResult result) {
        return ((McpSchema.TextContent) result.content().getFirst()).text();
    }

    private static McpSyncClient clientWith(String key) {
        return McpClient.sync(
                        HttpClientStreamableHttpTransport.builder(API.url().toString())
                                .requestBuilder(HttpRequest.newBuilder().header("Authorization", "Bearer " + key))
                                .build())
                .requestTimeout(Duration.ofMinutes(1))
                .build();
    }
}
