package dev.plainquery.gateway.forwarding;

import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Caller;
import dev.plainquery.gateway.signin.Callers;
import dev.plainquery.gateway.signin.SignedIn;
import dev.plainquery.runtime.http.Service;
import dev.plainquery.runtime.http.ServiceClient;
import dev.plainquery.runtime.http.Writes;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Passes the request in hand to the service that owns the matter, and streams its reply back unchanged. */
@Singleton
final class Forwarder {
    private static final Logger LOG = Logger.getLogger(Forwarder.class);
    private static final List<String> REPLY_HEADERS =
            List.of("Content-Type", "Content-Length", "Content-Disposition", "Retry-After", "Plainquery-Warnings");
    private static final int BUFFER_BYTES = 64 * 1024;
    /** Clients send these unescaped, and a URI may not hold them. */
    private static final Pattern UNESCAPED = Pattern.compile("[^\\w.~!$&'()*+,;=:@/?%-]|%(?![0-9a-fA-F]{2})");

    private final ServiceClient services;
    private final Callers callers;
    private final SignedIn signedIn;
    private final RoutingContext request;

    Forwarder(ServiceClient services, Callers callers, SignedIn signedIn, RoutingContext request) {
        this.services = services;
        this.callers = callers;
        this.signedIn = signedIn;
        this.request = request;
    }

    void to(Service owner) {
        to(owner, null);
    }

    void to(Service owner, byte @Nullable [] body) {
        HttpServerRequest sent = request.request();
        // The normalised path is the one that chose the endpoint, and with it the audience.
        String target = request.normalizedPath() + (sent.query() == null ? "" : "?" + sent.query());
        String escaped = UNESCAPED
                .matcher(target)
                .replaceAll(found -> URLEncoder.encode(found.group(), StandardCharsets.ISO_8859_1));
        String type = Objects.requireNonNullElse(sent.getHeader("Content-Type"), MediaType.APPLICATION_JSON);
        // curl calls every body a form unless told otherwise, and no owner takes forms.
        relay(services.send(
                owner,
                sent.method().name(),
                escaped,
                callers.of(signedIn.identity()),
                type.startsWith(MediaType.APPLICATION_FORM_URLENCODED) ? MediaType.APPLICATION_JSON : type,
                body == null ? new byte[0] : body));
    }

    /** Returns whether the owner did what was asked, and the whole reply was passed on. */
    boolean post(Service owner, String path, Caller caller, Object message) {
        return relay(services.send(
                owner,
                "POST",
                path,
                caller,
                MediaType.APPLICATION_JSON,
                Json.write(message).getBytes(StandardCharsets.UTF_8)));
    }

    /** A reply that breaks off resets the connection, so that half a file never looks whole. */
    private boolean relay(HttpResponse<InputStream> reply) {
        HttpServerResponse response = request.response().setStatusCode(reply.statusCode());
        REPLY_HEADERS.forEach(
                name -> reply.headers().firstValue(name).ifPresent(value -> response.putHeader(name, value)));
        response.setChunked(reply.headers().firstValue("Transfer-Encoding").isPresent());
        try (InputStream body = reply.body()) {
            byte[] buffer = new byte[BUFFER_BYTES];
            for (int count = body.readNBytes(buffer, 0, BUFFER_BYTES);
                    count > 0;
                    count = body.readNBytes(buffer, 0, BUFFER_BYTES)) {
                Writes.send(response, buffer, count);
            }
            response.end();
            return reply.statusCode() < 400;
        } catch (IOException broken) {
            LOG.infof("A reply was broken off: %s", broken.getMessage());
            Writes.breakOff(request.request());
            return false;
        }
    }
}
