package dev.plainquery.runtime.http;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.query.Effort;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequestBodiesTest {
    record Request(String dbPassword, Integer maxRows, Effort effort) {}

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"db_password": hunter2}                      | malformed JSON at line 1
            {"db_password": "hunter2", "max_row": 1}      | "max_row" is not known
            {"max_rows": "hunter2"}                       | "max_rows" has a value of the wrong kind
            {"effort": "hunter2"}                         | "effort" has a value of the wrong kind
            {"db_password": "a", "db_password": "hunter2"} | malformed JSON
            ["hunter2"]                                   | one JSON object
            null                                          | no body
            """)
    void theErrorNamesTheCauseAndQuotesNoValue(String body, String cause) {
        assertThatThrownBy(() -> RequestBodies.read(body.getBytes(StandardCharsets.UTF_8), Request.class))
                .isInstanceOf(FailureException.class)
                .hasMessageContaining(cause)
                .hasMessageNotContaining("hunter2");
    }
}
