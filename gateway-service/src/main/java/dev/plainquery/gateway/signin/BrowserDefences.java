package dev.plainquery.gateway.signin;

import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.Failure;
import dev.plainquery.events.json.Json;
import dev.plainquery.runtime.http.Problem;
import io.netty.util.NetUtil;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.net.SocketAddress;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.regex.Pattern;

/** What stands between a web page and the gateway, on every path, static pages included. */
@Singleton
final class BrowserDefences {
    private static final int BEFORE_ALL_ROUTES = 1000;
    private static final Pattern LOOPBACK_HOST = Pattern.compile("(?i)(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?");
    private static final Map<String, String> HEADERS = Map.of(
            "Content-Security-Policy",
            "default-src 'none'; script-src 'self' " + ImportMap.hashSource() + "; "
                    + "style-src 'self'; img-src 'self' data:; font-src 'self'; "
                    + "connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
            "X-Content-Type-Options",
            "nosniff",
            "Referrer-Policy",
            "no-referrer",
            "Cross-Origin-Resource-Policy",
            "same-origin",
            "Cache-Control",
            "no-store");

    void register(@Observes Filters filters, SignInSettings settings) {
        boolean isOpen = !settings.isRequired();
        filters.register(
                context -> {
                    HEADERS.forEach(context.response()::putHeader);
                    if (isOpen && !isLocal(context.request())) {
                        refuse(context.response());
                    } else {
                        context.next();
                    }
                },
                BEFORE_ALL_ROUTES);
    }

    /** A foreign Host is a page whose name was pointed at this machine; a foreign Origin is any other page. */
    private static boolean isLocal(HttpServerRequest request) {
        String host = String.valueOf(request.authority());
        String origin = request.getHeader("Origin");
        return isLoopback(request.remoteAddress())
                && LOOPBACK_HOST.matcher(host).matches()
                && (origin == null || origin.equalsIgnoreCase(request.scheme() + "://" + host));
    }

    private static boolean isLoopback(SocketAddress peer) {
        var address = NetUtil.createInetAddressFromIpAddressString(peer.hostAddress());
        return address != null && address.isLoopbackAddress();
    }

    private static void refuse(HttpServerResponse response) {
        Problem problem = Problem.of(new Failure(
                ErrorCode.FORBIDDEN,
                "With no sign-in set, Plainquery refuses a foreign Host or Origin.",
                "Use localhost, or set PLAINQUERY_ADMIN_KEY."));
        response.setStatusCode(problem.status())
                .putHeader("Content-Type", Problem.MEDIA_TYPE)
                .end(Json.write(problem));
    }
}
