package dev.plainquery.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plainquery.testing.Api;
import dev.plainquery.testing.TestServers;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** JSON documents through the whole product: mappings, warnings, and what one tenant may learn of another. */
final class DocumentsTest {
    private static final String SETUP = """
            CREATE TABLE customers (id int PRIMARY KEY, name text);
            INSERT INTO customers VALUES (1, 'Ann'), (2, 'Bo');
            CREATE TABLE uploads (id int PRIMARY KEY, tenant int, doc_type text, doc jsonb);
            INSERT INTO uploads VALUES
             (1, 1, 'receipt', '{"store": "Corner", "customer_id": 1, "date": "03/02/2025", "items": [{"amount": "4.50"}, {"amount": "smudged"}]}'),
             (2, 2, 'receipt', '{"store": "Hill", "customer_id": 2, "merger_target": "Borealis", "items": [{"amount": 7}, {"amount": "torn"}, {"amount": "lost"}]}'),
             (3, 2, 'subpoena', '{"court": "High"}');
            """;

    private final Api api = SharedProduct.withoutModel().api();
    private final String connection = api.connect(TestServers.newDatabase(SETUP).connectRequest());
    private final String path = "/connections/" + connection;

    @Test
    void aTenantSeesOnlyTheFieldsKindsAndFaultsOfItsOwnRows() {
        api.put(path + "/policies/tenant", Map.of("tables", Map.of("uploads", Map.of("rows", "tenant = :tenant"))))
                .requireSuccess();
        Api first = tenant(1);

        Api.Response total = first.execute(connection, "SELECT sum(amount) FROM receipt_items")
                .requireSuccess();

        assertThat(total.text("/data/0/sum")).isEqualTo("4.50");
        assertThat(total.body()).contains("1 value of receipt_items.amount");
        assertThat(List.of(
                        first.get(path + "/catalog").requireSuccess(),
                        first.get(path + "/field-mappings").requireSuccess(),
                        first.get(path + "/suggestions").requireSuccess(),
                        first.execute(connection, "SELECT * FROM receipts").requireSuccess(),
                        first.execute(connection, "SELECT mergr_targt FROM receipts"),
                        first.execute(connection, "SELECT * FROM subpena")))
                .allSatisfy(response -> assertThat(response.body())
                        .doesNotContain("merger_target", "subpoena", "court", "Borealis", "Hill"));
        assertThat(tenant(2)
                        .execute(connection, "SELECT merger_target FROM receipts")
                        .text("/data/0/merger_target"))
                .isEqualTo("Borealis");
    }

    @Test
    void aHiddenColumnHidesWhatIsReadFromIt() {
        api.put(path + "/policies/tenant", Map.of("tables", Map.of("uploads", Map.of("hide", List.of("doc")))))
                .requireSuccess();

        assertThat(tenant(1).get(path + "/catalog").requireSuccess().body()).doesNotContain("store", "receipt_items");
        assertThat(tenant(1).execute(connection, "SELECT store FROM receipts").status())
                .isEqualTo(422);
    }

    @Test
    void aSavedMappingSettlesAmbiguousDatesAndOutlivesARefresh() {
        String sql = "SELECT date FROM receipts WHERE id = 1";
        assertThat(api.execute(connection, sql).text("/warnings/0/code")).isEqualTo("ambiguous_dates");

        api.put(path + "/field-mappings", Map.of("mappings", List.of(Map.of("field", "date", "spelling", "day_first"))))
                .requireSuccess();
        api.post(path + "/refresh", "").requireSuccess();

        Api.Response answer = api.execute(connection, sql);
        assertThat(answer.text("/data/0/date")).isEqualTo("2025-02-03");
        assertThat(answer.json().get("warnings")).isEmpty();
    }

    @Test
    void aMappingThatFitsNoFieldIsRefusedByName() {
        for (Map<String, String> mapping :
                List.of(Map.of("field", "amonut"), Map.of("field", "amount", "spelling", "day_first"))) {
            Api.Response refusal = api.put(path + "/field-mappings", Map.of("mappings", List.of(mapping)));

            assertThat(refusal.status()).isEqualTo(400);
            assertThat(refusal.body()).contains(mapping.get("field"));
        }
        assertThat(api.get(path + "/field-mappings").json().get("mappings")).isEmpty();
    }

    @Test
    void fieldsAreSearchedAndJoinedLikeColumns() {
        assertThat(api.get(path + "/search?q=corner").text("/values/0/table")).isEqualTo("receipts");
        assertThat(api.get(path + "/join-path?table=receipt_items&table=customers")
                        .json()
                        .get("joins"))
                .hasSize(2);
    }

    @Test
    void aTableOfOneKindIsAskedAboutByItsOwnName() {
        String invoices = api.connect(TestServers.newDatabase("""
                CREATE TABLE invoices (id int PRIMARY KEY, body jsonb);
                INSERT INTO invoices VALUES
                 (1, '{"issued": "15.01.2025", "total": "1.200,50", "lines": [{"qty": 1}, {"qty": 2}]}'),
                 (2, '{"issued": "2024-12-01", "total": "(0,50)", "lines": null}')""").connectRequest());

        assertThat(api.ask(invoices, "How many invoices in 2025?").text("/summary/grand_total"))
                .isEqualTo("1");
        assertThat(api.ask(invoices, "Average total per invoice").text("/response"))
                .endsWith(" is 600.");
    }

    private Api tenant(int tenant) {
        return api.withKey(api.post(
                        "/keys",
                        Map.of(
                                "name",
                                UUID.randomUUID().toString(),
                                "role",
                                "tenant",
                                "attributes",
                                Map.of("tenant", tenant)))
                .requireSuccess()
                .text("/key"));
    }
}
