package dev.plainquery.testing;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** An HTTP server on loopback in place of an outside service. It gives its replies in order and repeats the last. */
public final class StandIn implements AutoCloseable {

    private static final int BACKLOG = 256;

    private final HttpServer server;
    private final List<Received> requests = new CopyOnWriteArrayList<>();
    private final AtomicInteger served = new AtomicInteger();
    private final List<Canned> replies;

    public record Received(URI uri, Headers headers, String body) {}

    /** @param gate the reply's body is held back until this many requests have arrived */
    public record Canned(int status, String body, Map<String, String> headers, CountDownLatch gate) {

        public static Canned of(int status, String body) {
            return new Canned(status, body, Map.of(), new CountDownLatch(0));
        }

        public Canned withHeader(String name, String value) {
            return new Canned(status, body, Map.of(name, value), gate);
        }

        public Canned heldUntilRequests(int count) {
            return new Canned(status, body, headers, new CountDownLatch(count));
        }
    }

    public StandIn(Canned... replies) throws IOException {
        this.replies = List.of(replies);
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), BACKLOG);
        server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
        server.createContext("/", this::answer);
        server.start();
    }

    public URI url() {
        return URI.create("http://localhost:" + server.getAddress().getPort());
    }

    public List<Received> requests() {
        return requests;
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String body = new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
            requests.add(new Received(exchange.getRequestURI(), exchange.getRequestHeaders(), body));
            Canned reply = replies.get(Math.min(served.getAndIncrement(), replies.size() - 1));
            reply.headers().forEach(exchange.getResponseHeaders()::set);
            exchange.sendResponseHeaders(reply.status(), 0);
            exchange.getResponseBody().flush();
            reply.gate().countDown();
            reply.gate().await();
            exchange.getResponseBody().write(reply.body().getBytes(StandardCharsets.UTF_8));
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
