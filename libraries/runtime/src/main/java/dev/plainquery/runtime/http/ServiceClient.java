package dev.plainquery.runtime.http;

import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.Failure;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Caller;
import dev.plainquery.runtime.RuntimeSettings;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;

/** Authenticated requests from one service to another. */
@Singleton
public final class ServiceClient {
    /** Reading the structure of a very large database is the slowest request. */
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(10);

    private final RuntimeSettings settings;
    private final HttpClient client;

    ServiceClient(RuntimeSettings settings) {
        this.settings = settings;
        HttpClient.Builder builder = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(HttpClient.Builder.NO_PROXY)
                .connectTimeout(Duration.ofSeconds(5));
        settings.ownCertificate().map(OwnCertificate::trusting).ifPresent(builder::sslContext);
        client = builder.build();
    }

    /** Posts JSON and reads the JSON reply. A problem reply is thrown as the failure that it describes. */
    public <T> T post(Service service, String path, Caller caller, Object request, Class<T> replyType) {
        byte[] body = Json.write(request).getBytes(StandardCharsets.UTF_8);
        return read(service, send(service, "POST", path, caller, "application/json", body), replyType);
    }

    public <T> T get(Service service, String path, Caller caller, Class<T> replyType) {
        return read(service, send(service, "GET", path, caller, "application/json", new byte[0]), replyType);
    }

    private static <T> T read(Service service, HttpResponse<InputStream> response, Class<T> replyType) {
        try (InputStream reply = response.body()) {
            if (response.statusCode() >= 400) {
                throw new FailureException(
                        Json.MAPPER.readValue(reply, Problem.class).failure(), null);
            }
            return Json.MAPPER.readValue(reply, replyType);
        } catch (IOException exception) {
            throw unavailable(service, exception);
        }
    }

    /**
     * Sends any request and hands back the reply unread, whatever its status.
     *
     * @param path below the service's prefix, percent-encoded, with any query string
     */
    public HttpResponse<InputStream> send(
            Service service, String method, String path, Caller caller, String contentType, byte[] body) {
        HttpRequest request = HttpRequest.newBuilder(
                        service.url(settings).resolve(InternalAuthentication.PREFIX + service.label() + path))
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body))
                .header("Content-Type", contentType)
                .header(InternalAuthentication.KEY_HEADER, settings.internalKey())
                .header(CallerHeader.NAME, new CallerHeader(caller).encoded())
                .timeout(LONGEST_WAIT)
                .build();
        try {
            return client.send(request, HttpResponse.BodyHandlers.ofInputStream());
        } catch (IOException exception) {
            throw unavailable(service, exception);
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
            throw unavailable(service, interruption);
        }
    }

    /** A name as one segment of a path. */
    public static String segment(String name) {
        return URLEncoder.encode(name, StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace(".", "%2E");
    }

    private static FailureException unavailable(Service service, Exception cause) {
        return new FailureException(
                new Failure(
                        ErrorCode.SERVICE_UNAVAILABLE,
                        "The " + service.label() + " service did not answer.",
                        "Try again shortly."),
                cause);
    }
}
