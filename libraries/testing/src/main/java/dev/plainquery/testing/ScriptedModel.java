package dev.plainquery.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.plainquery.embedded.Loopback;
import dev.plainquery.events.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;

/** An OpenAI-compatible server on loopback. Each of its two models gives its replies in order and repeats the last. */
public final class ScriptedModel implements AutoCloseable {
    public static final String SQL_MODEL = "scripted-sql";
    public static final String CHAT_MODEL = "scripted-chat";

    private static final int BACKLOG = 1024;

    static {
        // Otherwise each reply waits 40 ms between its head and its body.
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    private final HttpServer server;
    private volatile Script sql = new Script(List.of(Answer.of("I cannot write that query.")));
    private volatile Script chat = new Script(List.of(Answer.of("sql_query")));

    /** With a status other than 200, the text is the error's message. */
    public record Answer(String text, String finishReason, int status, Duration delay) {
        public static Answer of(String text) {
            return new Answer(text, "stop", 200, Duration.ZERO);
        }

        public static Answer failing(int status, String message) {
            return new Answer(message, "stop", status, Duration.ZERO);
        }

        public Answer after(Duration wait) {
            return new Answer(text, finishReason, status, wait);
        }
    }

    private static final class Script {
        private final Function<List<String>, Answer> answerToLast;
        private final List<String> prompts = new ArrayList<>();

        Script(List<Answer> answers) {
            this(prompts -> answers.get(Math.min(prompts.size(), answers.size()) - 1));
        }

        Script(Function<List<String>, Answer> answerToLast) {
            this.answerToLast = answerToLast;
        }

        synchronized Answer next(String prompt) {
            prompts.add(prompt);
            return answerToLast.apply(prompts);
        }

        synchronized List<String> prompts() {
            return List.copyOf(prompts);
        }
    }

    public ScriptedModel() {
        server = ScratchFolders.unchecked(
                () -> HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), BACKLOG));
        server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
        server.createContext(
                "/v1/models",
                exchange -> send(
                        exchange,
                        200,
                        Map.of("object", "list", "data", List.of(Map.of("id", SQL_MODEL), Map.of("id", CHAT_MODEL)))));
        server.createContext("/v1/chat/completions", this::complete);
        // The server's thread takes after its starter, and must not keep a JVM from exiting.
        CompletableFuture.runAsync(server::start, Executors.newVirtualThreadPerTaskExecutor())
                .join();
    }

    public String url() {
        return "http://" + Loopback.HOST + ":" + server.getAddress().getPort() + "/v1";
    }

    /** The variables that point Plainquery at this server. */
    public Map<String, String> settings() {
        return Map.of(
                "PLAINQUERY_MODEL_URL",
                url(),
                "PLAINQUERY_MODEL_NAME",
                SQL_MODEL,
                "PLAINQUERY_CHAT_MODEL_NAME",
                CHAT_MODEL);
    }

    /** Sets the SQL model's replies, has the chat model say {@code sql_query}, and forgets the prompts so far. */
    public void script(String... replies) {
        script(Arrays.stream(replies).map(Answer::of).toList());
    }

    public void script(List<Answer> answers) {
        sql = new Script(answers.isEmpty() ? List.of(Answer.of("I cannot write that query.")) : answers);
        scriptChat("sql_query");
    }

    /** Has the SQL model work out each reply from its prompt. */
    public void answerBy(Function<String, Answer> writer) {
        sql = new Script(prompts -> writer.apply(prompts.getLast()));
    }

    public void scriptChat(String... replies) {
        chat = new Script(Arrays.stream(replies).map(Answer::of).toList());
    }

    /** Each prompt is its messages, one after the other. */
    public List<String> sqlPrompts() {
        return sql.prompts();
    }

    public List<String> chatPrompts() {
        return chat.prompts();
    }

    private void complete(HttpExchange exchange) throws IOException {
        JsonNode request = Json.MAPPER.readTree(exchange.getRequestBody().readAllBytes());
        String prompt = request.path("messages")
                .valueStream()
                .map(message -> message.path("content").asText())
                .collect(Collectors.joining("\n"));
        String model = request.path("model").asText();
        Answer answer = (model.equals(CHAT_MODEL) ? chat : sql).next(prompt);
        ScratchFolders.unchecked(
                () -> new CountDownLatch(1).await(answer.delay().toMillis(), TimeUnit.MILLISECONDS));
        if (answer.status() != 200) {
            exchange.getResponseHeaders().set("Retry-After", "1");
            send(exchange, answer.status(), Map.of("error", Map.of("message", answer.text())));
            return;
        }
        int promptTokens = prompt.length() / 4;
        int replyTokens = answer.text().length() / 4;
        send(
                exchange,
                200,
                Map.of(
                        "id",
                        "scripted",
                        "object",
                        "chat.completion",
                        "created",
                        0,
                        "model",
                        model,
                        "choices",
                        List.of(Map.of(
                                "index",
                                0,
                                "message",
                                Map.of("role", "assistant", "content", answer.text()),
                                "finish_reason",
                                answer.finishReason())),
                        "usage",
                        Map.of(
                                "prompt_tokens",
                                promptTokens,
                                "completion_tokens",
                                replyTokens,
                                "total_tokens",
                                promptTokens + replyTokens)));
    }

    private static void send(HttpExchange exchange, int status, Object body) throws IOException {
        byte[] bytes = Json.MAPPER.writeValueAsBytes(body);
        try (exchange) {
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(status, bytes.length);
            exchange.getResponseBody().write(bytes);
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
