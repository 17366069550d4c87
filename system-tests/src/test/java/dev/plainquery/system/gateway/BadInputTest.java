package dev.plainquery.system.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plainquery.system.SharedProduct;
import dev.plainquery.testing.Api;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadInputTest {
    private static final Api API = SharedProduct.withModel().api();
    private static final Parcels PARCELS = Parcels.connectedTo(API);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            /queries                      | ``                                                    | 400 | no body
            /queries                      | {"question":                                          | 400 | malformed JSON
            /queries                      | []                                                    | 400 | one JSON object
            /queries                      | {"question": "  "}                                    | 400 | question is missing or empty
            /queries                      | {"qestion": "a"}                                      | 400 | qestion
            /queries                      | {"question": "a\\u0000"}                              | 400 | NUL
            /queries                      | {"question": "a", "effort": "hard"}                   | 400 | effort
            /queries                      | {"question": "a", "session_id": "a b"}                | 400 | session_id
            /queries                      | {"question": "a", "connection": "nowhere"}            | 404 | nowhere
            /queries                      | {"question": "a", "connection": "@", "max_rows": 0}   | 400 | max_rows
            /queries                      | {"question": "a", "connection": "@", "checkpoints": ["cost"]} | 400 | checkpoints
            /queries                      | {"question": "a", "on_behalf_of": {"role": "courier"}} | 400 | on_behalf_of.user
            /database/execute-sql         | {"question": "a"}                                     | 400 | sql_query
            /database/connect             | {"db_type": "postgres", "csv_file": 1}                | 400 | csv_file
            /database/conversation/import | {"messages": [{"role": "assistant", "content": "a"}]} | 400 | Message 1
            /database/conversation/clear  | ``                                                    | 400 | session_id
            /queries/none/decision        | {"action": "approve"}                                 | 404 | no such query
            /keys                         | {"role": "courier"}                                   | 400 | name
            /mcp                          | {"hello": 1}                                          | 400 | JSON-RPC
            """)
    void isRefusedWithItsCause(String path, String body, int status, String cause) {
        Api.Response reply = API.post(path, body.replace("@", PARCELS.connection()));

        assertThat(reply.status()).as(reply.body()).isEqualTo(status);
        assertThat(reply.headers().firstValue("Content-Type").orElseThrow()).startsWith("application/problem+json");
        assertThat(reply.text("/code")).isNotEmpty();
        assertThat(reply.text("/detail")).contains(cause);
    }

    @Test
    void whatIsTooLongOrTooDeepIsRefused() {
        assertThat(API.ask(PARCELS.connection(), "a".repeat(8_001)).text("/detail"))
                .contains("8,000 characters");
        assertThat(API.execute(PARCELS.connection(), "SELECT " + "1".repeat(103_000))
                        .text("/detail"))
                .contains("100 KB");
        assertThat(API.execute(PARCELS.connection(), "SELECT " + "(".repeat(20_000) + "1" + ")".repeat(20_000))
                        .status())
                .isEqualTo(422);
        assertThat(API.post("/queries", "{\"on_behalf_of\": {\"attributes\": {\"a\": " + "[".repeat(5_000))
                        .status())
                .isEqualTo(400);
    }
}
