package dev.plainquery.system.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plainquery.system.SharedProduct;
import dev.plainquery.testing.Api;
import dev.plainquery.testing.TestDatabase;
import dev.plainquery.testing.TestServers;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ConnectingTest {
    private static final Api API = SharedProduct.withModel().api();
    private static final String FORM = "application/x-www-form-urlencoded";

    private final TestDatabase database = TestServers.newDatabase("CREATE TABLE cafe (id int)");

    @Test
    void aFormConnectsAndItsConversationNeedsNoConnectionNamed() {
        Map<String, Object> fields = database.connectRequest();
        fields.putAll(Map.of("session_id", database.name(), "schemas", "public", "tls_mode", ""));

        Api.Response reply =
                send(FORM, form(fields).getBytes(StandardCharsets.UTF_8)).requireSuccess();

        assertThat(reply.text("/database_info/table_count")).isEqualTo("1");
        assertThat(reply.json().get("memory_config"))
                .hasToString("{\"max_exchanges\":5,\"max_tokens_per_message\":500,\"current_messages\":0}");
        assertThat(API.post(
                                "/database/execute-sql",
                                Map.of("session_id", reply.text("/session_id"), "sql_query", "SELECT id FROM cafe"))
                        .text("/connection"))
                .isEqualTo(database.name());
    }

    @Test
    void multipartBringsACatalogFileByteForByte() {
        String fields = database.connectRequest().entrySet().stream()
                .map(field -> "--edge\r\nContent-Disposition: form-data; name=\"%s\"\r\n\r\n%s\r\n"
                        .formatted(field.getKey(), field.getValue()))
                .collect(Collectors.joining());
        byte[] sheet = "table,description\ncafe,Every café in town\n".getBytes(StandardCharsets.UTF_16);
        // Latin-1 carries each byte as one character.
        String file =
                "--edge\r\nContent-Disposition: form-data; name=csv_file; filename=tables.csv\r\n\r\n%s\r\n--edge--\r\n"
                        .formatted(new String(sheet, StandardCharsets.ISO_8859_1));

        send("multipart/form-data; boundary=edge", (fields + file).getBytes(StandardCharsets.ISO_8859_1))
                .requireSuccess();

        assertThat(API.get("/connections/" + database.name() + "/catalog").body())
                .contains("Every café in town");
    }

    @Test
    void noReplyOrLogHoldsAPassword() {
        String wrong = "wrong-password-" + UUID.randomUUID();
        Map<String, Object> refused = database.connectRequest();
        refused.put("db_password", wrong);

        List<Api.Response> refusals = List.of(
                API.post("/database/connect", refused),
                API.post("/database/connect", "{\"db_password\": " + wrong + "}"),
                API.post("/database/connect", Map.of("db_port", wrong)),
                send(FORM, (form(refused) + "%zz").getBytes(StandardCharsets.UTF_8)));
        List<Api.Response> replies = List.of(
                API.post("/database/connect", database.connectRequest()).requireSuccess(),
                API.get("/connections"),
                API.get("/connections/" + database.name()));

        assertThat(refusals).allMatch(reply -> reply.status() == 400 || reply.status() == 422);
        assertThat(refusals.getFirst().text("/detail")).containsIgnoringCase("password");
        assertThat(refusals + " " + replies + SharedProduct.withModel().log())
                .doesNotContain(wrong, database.password(), Api.ADMINISTRATOR_KEY);
    }

    private static String form(Map<String, Object> fields) {
        return fields.entrySet().stream()
                .map(field -> field.getKey() + "="
                        + URLEncoder.encode(field.getValue().toString(), StandardCharsets.UTF_8))
                .collect(Collectors.joining("&"));
    }

    private static Api.Response send(String type, byte[] body) {
        return API.send(API.request("/database/connect")
                .header("Content-Type", type)
                .POST(HttpRequest.BodyPublishers.ofByteArray(body)));
    }
}
