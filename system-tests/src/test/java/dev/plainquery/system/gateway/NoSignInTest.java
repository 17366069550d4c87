package dev.plainquery.system.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plainquery.testing.Api;
import dev.plainquery.testing.RunningProduct;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class NoSignInTest {
    @Test
    void anInstanceWithNoKeyServesItsOwnMachineAndNoForeignPage() throws IOException {
        try (RunningProduct product = RunningProduct.standalone(Map.of("PLAINQUERY_ADMIN_KEY", ""))) {
            Api api = product.api().withKey(null);
            Api.Response me =
                    api.send(api.request("/me").header("Origin", api.url().toString()));

            assertThat(me.text("/role")).isEqualTo("admin");
            assertThat(me.headers().firstValue("Content-Security-Policy").orElseThrow())
                    .contains("default-src 'none'")
                    .doesNotContain("unsafe");
            assertThat(api.get("/sign-in").text("/required")).isEqualTo("false");
            for (String origin : List.of("https://example.org", "http://127.0.0.1:1", "null")) {
                assertThat(api.send(api.request("/connections").header("Origin", origin))
                                .status())
                        .as(origin)
                        .isEqualTo(403);
            }
            assertThat(statusLine(api.url(), "/me", "localhost:" + api.url().getPort()))
                    .contains("200");
            for (String path : List.of("/", "/me", "/q/openapi")) {
                assertThat(statusLine(api.url(), path, "localhost.example.org"))
                        .as(path)
                        .contains("403");
            }
        }
    }

    /** The JDK's client does not let a caller choose the Host header. */
    private static String statusLine(URI product, String path, String host) throws IOException {
        try (Socket socket = new Socket(product.getHost(), product.getPort())) {
            socket.getOutputStream()
                    .write("GET %s HTTP/1.1\r\nHost: %s\r\n\r\n"
                            .formatted(path, host)
                            .getBytes(StandardCharsets.UTF_8));
            return new BufferedReader(new InputStreamReader(socket.getInputStream(), StandardCharsets.UTF_8))
                    .readLine();
        }
    }
}
