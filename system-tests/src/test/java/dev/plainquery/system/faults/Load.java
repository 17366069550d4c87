package dev.plainquery.system.faults;

import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.events.json.Json;
import dev.plainquery.testing.Api;
import dev.plainquery.testing.ScriptedModel;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Clients that keep asking, each question with its own right answer, through whichever gateway takes it. */
final class Load implements AutoCloseable {
    static final String SCHEMA =
            "CREATE TABLE crate (id int PRIMARY KEY, kg int); INSERT INTO crate SELECT n, 7 * n + 3 FROM generate_series(1, 200000) n; ANALYZE";

    private static final Pattern CRATE = Pattern.compile("(?s).*weight of crate (\\d+)");
    private static final Duration PATIENCE = Duration.ofMinutes(6);
    private static final Duration MODEL_TIME = Duration.ofMillis(800);
    private static final Duration PAUSE = Duration.ofMillis(100);

    private final List<Api> gateways;
    private final String connection;
    private final AtomicInteger crates = new AtomicInteger();
    private final Map<String, Integer> accepted = new ConcurrentHashMap<>();
    private final Map<String, JsonNode> endings = new ConcurrentHashMap<>();
    private final AtomicInteger successes = new AtomicInteger();
    private final AtomicLong slowestMilliseconds = new AtomicLong();
    private final ExecutorService clients = Executors.newVirtualThreadPerTaskExecutor();
    private volatile boolean stopping;

    Load(List<Api> gateways, String connection, int clientCount) {
        this.gateways = gateways;
        this.connection = connection;
        IntStream.range(0, clientCount).forEach(client -> clients.execute(this::keepAsking));
    }

    /** The right SQL for the prompt's own question, which comes after any examples. */
    static ScriptedModel.Answer rightAnswer(String prompt) {
        Matcher crate = CRATE.matcher(prompt);
        return ScriptedModel.Answer.of(
                        crate.lookingAt() ? "SELECT kg FROM crate WHERE id = " + crate.group(1) : "No idea.")
                .after(MODEL_TIME);
    }

    static int weightOf(int crate) {
        return 7 * crate + 3;
    }

    private void keepAsking() {
        while (!stopping) {
            int crate = crates.incrementAndGet();
            try {
                Api.Response reply = gateway(crate)
                        .post(
                                "/queries",
                                Map.of(
                                        "connection",
                                        connection,
                                        "question",
                                        "What is the weight of crate " + crate + "?"));
                if (reply.status() == 202) {
                    accepted.put(reply.text("/query_id"), crate);
                    follow(reply.text("/query_id"), crate);
                    continue;
                }
            } catch (IllegalStateException gatewayDown) {
                // Not accepted, so nothing is owed.
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
    }

    /** Reads the stream to its answer, moving to the other gateway whenever it breaks. */
    private void follow(String id, int crate) {
        Instant start = Instant.now();
        for (int turn = crate + 1; Instant.now().isBefore(start.plus(PATIENCE)); turn++) {
            try {
                List<JsonNode> answers = answersIn(
                        gateway(turn).get("/queries/" + id + "/events").body());
                if (!answers.isEmpty()) {
                    endings.put(id, answers.getFirst());
                    successes.addAndGet(
                            answers.getFirst().path("status").asText().equals("success") ? 1 : 0);
                    slowestMilliseconds.accumulateAndGet(
                            Duration.between(start, Instant.now()).toMillis(), Math::max);
                    return;
                }
            } catch (IllegalStateException gatewayDown) {
                // The other one can resume it.
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
    }

    static List<JsonNode> answersIn(String stream) {
        return Pattern.compile("\n\n")
                .splitAsStream(stream)
                .filter(event -> event.lines().anyMatch(line -> line.matches("event: ?answer")))
                .flatMap(event -> event.lines().filter(line -> line.startsWith("data:")))
                .map(line -> Json.read(line.substring("data:".length()), JsonNode.class))
                .toList();
    }

    private Api gateway(int turn) {
        return gateways.get(turn % gateways.size());
    }

    /** Waits for this many more questions to be answered, and for those that are in hand by then to end. */
    void awaitRecovery(int moreSuccesses) {
        int wanted = successes.get() + moreSuccesses;
        await().atMost(PATIENCE).until(() -> successes.get() >= wanted);
        Set<String> inHand = Set.copyOf(accepted.keySet());
        await().atMost(PATIENCE).until(() -> endings.keySet().containsAll(inHand));
    }

    /** The longest that a question took since this was last called. */
    Duration takeSlowest() {
        return Duration.ofMillis(slowestMilliseconds.getAndSet(0));
    }

    /** The crate that each accepted query asked about. */
    Map<String, Integer> accepted() {
        return accepted;
    }

    Map<String, JsonNode> endings() {
        return endings;
    }

    @Override
    public void close() {
        stopping = true;
        clients.close();
    }
}
