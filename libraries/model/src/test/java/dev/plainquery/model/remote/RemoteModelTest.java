package dev.plainquery.model.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.Failure;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Usage;
import dev.plainquery.model.Completion;
import dev.plainquery.model.Model;
import dev.plainquery.model.Prompt;
import dev.plainquery.model.PromptTooLongException;
import dev.plainquery.model.Settings;
import dev.plainquery.testing.StandIn;
import dev.plainquery.testing.StandIn.Canned;
import java.io.IOException;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RemoteModelTest {

    private static final String KEY = "sk-very-secret";
    private static final Prompt PROMPT = new Prompt("Write SQL.", "How many?", 0, 100);
    private static final Prompt LONG_PROMPT = new Prompt("", "word ".repeat(8000), 0, 100);
    private static final Canned ANSWER = reply("SELECT 1", "stop", 10);

    private final Map<String, String> variables = new HashMap<>(Map.of("PLAINQUERY_MODEL_KEY", KEY));
    private StandIn server;
    private Model model;

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void sendsOnlyWhatThePromptAsksFor() throws IOException {
        serve(ANSWER);

        assertThat(complete(PROMPT)).isEqualTo(new Completion("SELECT 1", new Usage(1, 10, 3), false));
        assertThat(server.requests().getFirst().uri()).hasToString("/v1/chat/completions");
        assertThat(server.requests().getFirst().headers().getFirst("Authorization"))
                .isEqualTo("Bearer " + KEY);
        assertThat(sent(0).fieldNames())
                .toIterable()
                .containsExactlyInAnyOrder("model", "messages", "temperature", "max_tokens", "stream");
        assertThat(sent(0).path("temperature").asDouble(1)).isZero();
    }

    @Test
    void needsNoKey() throws IOException {
        variables.clear();
        serve(ANSWER);

        assertThat(complete(PROMPT).isWhole()).isTrue();
        assertThat(server.requests().getFirst().headers().getFirst("Authorization"))
                .isNull();
    }

    @Test
    void refusedParametersAreDroppedForGood() throws IOException {
        serve(
                error(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."),
                error(400, "Unsupported value: 'temperature' does not support 0 with this model."),
                ANSWER);

        complete(PROMPT);
        complete(PROMPT);

        assertThat(server.requests()).hasSize(4);
        assertThat(sent(3).fieldNames())
                .toIterable()
                .contains("max_completion_tokens")
                .doesNotContain("max_tokens", "temperature");
    }

    @Test
    void aCutReplyIsMarkedAndNullContentIsEmpty() throws IOException {
        serve(reply("SELECT 1 FROM", "length", 10), reply(null, "stop", 10));

        assertThat(complete(PROMPT).cutOff()).isTrue();
        assertThat(complete(PROMPT).text()).isEmpty();
    }

    @Test
    void aModelThatSpendsItsCapOnReasoningGetsMoreRoom() throws IOException {
        serve(reply(null, "length", 10), ANSWER);

        assertThat(complete(PROMPT)).isEqualTo(new Completion("SELECT 1", new Usage(2, 20, 6), false));
        complete(PROMPT);
        assertThat(sent(2).path("max_tokens").asInt()).isEqualTo(2148);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '=', textBlock = """
            429 = Retry-After = 0.01
            429 = retry-after-ms = 5
            503 = Retry-After = Sun, 06 Nov 1994 08:49:37 GMT
            408 = Retry-After = soon
            """)
    void aBusyModelIsAskedAgain(int status, String header, String value) throws IOException {
        serve(error(status, "busy").withHeader(header, value), ANSWER);

        assertThat(complete(PROMPT).text()).isEqualTo("SELECT 1");
    }

    @Test
    void aWaitPastTheDeadlineIsNotBegun() throws IOException {
        serve(error(429, "slow down").withHeader("Retry-After", "3600"));

        assertThat(failure().message()).contains("HTTP 429: slow down");
        assertThat(server.requests()).hasSize(1);
    }

    @Test
    void aModelThatKeepsFailingIsGivenUp() throws IOException {
        serve(Canned.of(502, "<html>Bad gateway</html>"));

        assertThat(failure().message()).endsWith("answered HTTP 502.");
        assertThat(server.requests()).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '=', textBlock = """
            413 = {"error": {"message": "Request too large: Limit 8000, Requested 11000"}} = 6000
            429 = {"error": {"message": "Request too large on tokens per min (TPM): Limit 4000"}} = 3000
            400 = {"error": {"type": "exceed_context_size_error", "n_prompt_tokens": 9000, "n_ctx": 4096}} = 3072
            400 = {"error": {"code": "context_length_exceeded"}} = 7575
            """)
    void aPromptThatIsTooLongLowersTheBudget(int status, String body, int budget) throws IOException {
        serve(Canned.of(status, body));

        assertThrows(PromptTooLongException.class, () -> complete(LONG_PROMPT));
        assertThat(model.contextTokens()).isEqualTo(budget);
        assertThat(server.requests()).hasSize(1);
    }

    @Test
    void anAnswerToAPromptThatWasSilentlyCutIsNotUsed() throws IOException {
        Canned fromOllama = Canned.of(
                200,
                reply("SELECT 1", "stop", 8192).body().replaceFirst("\\{", "{\"system_fingerprint\":\"fp_ollama\","));
        serve(reply("SELECT 1", "stop", 8192), fromOllama, reply("SELECT 1", "stop", 4000));

        assertThat(complete(LONG_PROMPT).isWhole()).isTrue();
        assertThrows(PromptTooLongException.class, () -> complete(LONG_PROMPT));
        assertThrows(PromptTooLongException.class, () -> complete(LONG_PROMPT));
        assertThat(model.contextTokens()).isEqualTo(3000);
    }

    @Test
    void failuresNameTheirCauseAndNeverTheKey() throws IOException {
        serve(
                error(401, "Incorrect key sk-very***cret"),
                error(404, "No such model for " + KEY),
                Canned.of(200, "<html>"),
                Canned.of(200, "{\"choices\": []}"));

        assertThat(failure().toString()).contains("PLAINQUERY_MODEL_KEY").doesNotContain("sk-");
        assertThat(failure().toString())
                .contains("No such model", "PLAINQUERY_MODEL_NAME")
                .doesNotContain("sk-");
        assertThat(failure().message()).contains("not a chat completion");
        assertThat(failure().message()).contains("not a chat completion");
        server.close();
        assertThat(failure().message()).contains("cannot be reached");
    }

    @Test
    void aModelThatHangsIsSoonNotWaitedFor() throws IOException {
        variables.put("PLAINQUERY_MODEL_TIMEOUT", "100ms");
        serve(ANSWER.heldUntilRequests(100));

        for (int call = 0; call < 6; call++) {
            assertThat(failure().message()).contains("did not answer in time");
        }
        assertThat(server.requests()).hasSizeLessThanOrEqualTo(3);
    }

    @Test
    void callersInAHurryDoNotMakeItCountAsDown() throws IOException {
        Canned slow = ANSWER.heldUntilRequests(100);
        serve(slow, slow, slow, ANSWER);

        await().until(() -> {
            assertThrows(
                    FailureException.class,
                    () -> model.complete(PROMPT, Instant.now().plusMillis(200)));
            return server.requests().size() >= 3;
        });

        assertThat(complete(PROMPT).isWhole()).isTrue();
    }

    @Test
    void sixtyFourCallsAreUnderWayAtOnce() throws Exception {
        serve(ANSWER.heldUntilRequests(64));

        try (ExecutorService callers = Executors.newVirtualThreadPerTaskExecutor()) {
            Callable<Completion> call = () -> complete(PROMPT);
            for (Future<Completion> completion : callers.invokeAll(Collections.nCopies(64, call))) {
                assertThat(completion.get().text()).isEqualTo("SELECT 1");
            }
        }
    }

    @Test
    void theProbeMakesNoCompletion() throws IOException {
        serve(
                Canned.of(200, "{\"data\": [{\"id\": \"other\"}, {\"id\": \"coder:latest\"}]}"),
                Canned.of(200, "{\"data\": [{\"id\": \"other\"}, {\"id\": \"another\"}]}"),
                error(401, "no"));

        assertThat(model.probe()).isEmpty();
        assertThat(model.probe().map(Failure::hint)).contains("Check PLAINQUERY_MODEL_NAME.");
        assertThat(model.probe().map(Failure::hint)).contains("Check PLAINQUERY_MODEL_KEY.");
        assertThat(server.requests())
                .allMatch(request -> request.uri().getPath().equals("/v1/models"));
    }

    private void serve(Canned... replies) throws IOException {
        server = new StandIn(replies);
        model = new RemoteModel(server.url().resolve("/v1/"), "coder", Settings.of(variables));
    }

    private Completion complete(Prompt prompt) {
        return model.complete(prompt, Instant.now().plusSeconds(60));
    }

    private Failure failure() {
        Failure failure =
                assertThrows(FailureException.class, () -> complete(PROMPT)).failure();
        assertThat(failure.code()).isEqualTo(ErrorCode.MODEL_UNAVAILABLE);
        return failure;
    }

    private JsonNode sent(int index) {
        return Json.read(server.requests().get(index).body(), JsonNode.class);
    }

    private static Canned reply(@Nullable String content, String finishReason, int promptTokens) {
        return Canned.of(200, """
                {"choices": [{"message": {"role": "assistant", "content": %s, "reasoning": "SELECT 0"}, "finish_reason": "%s"}],
                 "usage": {"prompt_tokens": %d, "completion_tokens": 3}}
                """.formatted(Json.write(content), finishReason, promptTokens));
    }

    private static Canned error(int status, String message) {
        return Canned.of(status, Json.write(Map.of("error", Map.of("message", message))));
    }
}
