package dev.plainquery.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.plainquery.testing.Api;
import dev.plainquery.testing.TestServers;
import java.io.IOException;
import java.net.URLDecoder;
import java.net.http.HttpRequest;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Managing a connection and exporting from it, over HTTP. */
class ConnectionsTest {
    private static Api admin;
    private static Api seller;
    private static String connection;
    private static String path;

    @BeforeAll
    static void connect() {
        admin = SharedProduct.withoutModel().api();
        connection = admin.connect(TestServers.newDatabase("""
                CREATE TABLE sale AS SELECT n AS id, n % 2 AS tenant, 'note ' || n AS note FROM generate_series(1, 60000) n;
                CREATE TABLE payroll (id int);
                """).connectRequest());
        path = "/connections/" + connection;
        admin.put(
                        path + "/policies/seller",
                        "{\"tables\": {\"sale\": {\"rows\": \"tenant = :tenant\", \"hide\": [\"note\"]}}}")
                .requireSuccess();
        seller = admin.withKey(
                admin.post("/keys", Map.of("name", connection, "role", "seller", "attributes", Map.of("tenant", 1)))
                        .requireSuccess()
                        .text("/key"));
    }

    @AfterAll
    static void disconnect() {
        assertThat(admin.delete(path).status()).isEqualTo(204);
        assertThat(admin.get(path).status()).isEqualTo(404);
    }

    @Test
    void aRoleSeesItsOwnViewAndManagesNothing() {
        assertThat(seller.get("/connections").requireSuccess().body())
                .contains(connection)
                .doesNotContain("db_host", "db_user");
        assertThat(seller.get(path + "/catalog").requireSuccess().body())
                .contains("tenant")
                .doesNotContain("payroll", "note", "60000");
        assertThat(Stream.of(
                        seller.delete(path),
                        seller.post(path + "/refresh", ""),
                        seller.get(path + "/settings"),
                        seller.get(path + "/policies"),
                        seller.put(path + "/policies/seller", "{\"tables\": {}}"),
                        seller.put(path + "/descriptions", "{\"descriptions\": []}")))
                .allMatch(response -> response.status() == 403);
    }

    @Test
    void aPolicyCanBeReadSentBackPreviewedAndRemoved() {
        String policy = admin.get(path + "/policies/seller").requireSuccess().body();
        admin.put(path + "/policies/copy", policy).requireSuccess();

        assertThat(admin.post(path + "/policies/copy/preview", Map.of("attributes", Map.of("tenant", 0)))
                        .text("/samples/0/data/0/id"))
                .isEqualTo("2");
        assertThat(admin.post(path + "/policies/copy/preview", "").text("/attributes_needed/0"))
                .isEqualTo("tenant");
        admin.delete(path + "/policies/copy").requireSuccess();
        assertThat(admin.get(path + "/policies").json().path("policies").findValuesAsText("role"))
                .containsExactly("seller");
    }

    @Test
    void descriptionsAndSettingsOutlastARefresh() {
        Api.Response uploaded = admin.send(admin.request(path + "/catalog")
                .header("Content-Type", "text/csv")
                .PUT(HttpRequest.BodyPublishers.ofString(
                        "Table;Column;Description\nSALE;;What was sold\nsale;absent;Nothing\n")));
        admin.put(path + "/settings", Map.of("currency", "EUR")).requireSuccess();
        admin.post(path + "/refresh", "").requireSuccess();

        assertThat(uploaded.text("/unknown/0/column")).isEqualTo("absent");
        assertThat(admin.get(path + "/catalog").body()).contains("What was sold");
        assertThat(admin.get(path).text("/settings/currency")).isEqualTo("EUR");
    }

    @Test
    void anExportHoldsEveryPermittedRowAndItsWarnings() {
        Api.Response file = seller.get(export(seller, "SELECT * FROM sale")).requireSuccess();

        assertThat(file.body().lines()).hasSize(30_001).startsWith("id,tenant", "1,1");
        assertThat(URLDecoder.decode(
                        file.headers().firstValue("Plainquery-Warnings").orElseThrow(), StandardCharsets.UTF_8))
                .contains("restricted_view");
    }

    @Test
    void anExportThatFailsNeverEndsAsAFile() {
        String late = export(admin, "SELECT note, 1 / (id - 59000) FROM sale");
        String early = export(admin, "SELECT 1 / (id - 2000) FROM sale");

        for (String format : List.of("csv", "xlsx")) {
            assertThatThrownBy(() -> admin.get(late + "?format=" + format)).hasCauseInstanceOf(IOException.class);
            assertThat(admin.get(early + "?format=" + format).text("/code")).isEqualTo("invalid_sql");
        }
    }

    @Test
    void anExportIsInTheAuditTrail() {
        String link = export(seller, "SELECT id FROM sale WHERE id < 9");
        seller.get(link).requireSuccess();

        await().atMost(Duration.ofMinutes(1))
                .until(() -> admin.get("/audit?status=success&connection=" + connection)
                        .json()
                        .path("entries")
                        .valueStream()
                        .anyMatch(entry -> link.equals(
                                "/queries/" + entry.path("export_of").asText() + "/export")));
    }

    private static String export(Api api, String sql) {
        return "/queries/" + api.execute(connection, sql).requireSuccess().text("/query_id") + "/export";
    }
}
