package dev.plainquery.standalone;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ListeningTest {
    @Test
    void withNoSignInItListensOnLoopback() throws IOException {
        assertThat(Listening.from(Map.of()).address().getAddress().isLoopbackAddress())
                .isTrue();
    }

    @Test
    void withAKeyItListensEverywhereAndCallsItselfOnLoopback() throws IOException {
        assertThat(Listening.from(Map.of("PLAINQUERY_ADMIN_KEY", "key", "PLAINQUERY_PORT", "9001"))
                        .settings())
                .containsEntry("plainquery.host", "0.0.0.0")
                .containsEntry("plainquery.executor.url", "http://127.0.0.1:9001");
    }

    @Test
    void anOpenAddressWithNoSignInIsRefused() {
        assertThatThrownBy(() -> Listening.from(Map.of("PLAINQUERY_HOST", "0.0.0.0", "PLAINQUERY_ADMIN_KEY", " ")))
                .hasMessageContaining("PLAINQUERY_ADMIN_KEY");
    }

    @Test
    void aCertificateWithNoKeyIsRefused() {
        assertThatThrownBy(() -> Listening.from(Map.of("PLAINQUERY_TLS_CERTIFICATE", "pom.xml")))
                .hasMessageContaining("PLAINQUERY_TLS_KEY");
    }

    @Test
    void aBadPortIsNamed() {
        assertThatThrownBy(() -> Listening.from(Map.of("PLAINQUERY_PORT", "80800")))
                .hasMessageContaining("PLAINQUERY_PORT is \"80800\"");
    }
}
