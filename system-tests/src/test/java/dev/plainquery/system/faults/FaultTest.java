package dev.plainquery.system.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plainquery.embedded.EmbeddedPostgres;
import dev.plainquery.events.Topic;
import dev.plainquery.testing.Api;
import dev.plainquery.testing.Cluster;
import dev.plainquery.testing.Restartable;
import dev.plainquery.testing.RunningProduct;
import dev.plainquery.testing.ScratchFolders;
import dev.plainquery.testing.ScriptedModel;
import dev.plainquery.testing.TestDatabase;
import dev.plainquery.testing.TestServers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Breaks one thing after another under steady load. Every accepted question must end exactly once, with the right rows
 * or a clear error. {@code -Dplainquery.faults.questions} raises the least number of questions.
 */
class FaultTest {
    private static final int QUESTIONS = Integer.getInteger("plainquery.faults.questions", 340);
    private static final int FAULTS = 17;
    private static final int CLIENTS = Math.clamp(QUESTIONS / 400, 8, 32);
    private static final Duration OUTAGE = Duration.ofSeconds(2);
    private static final Set<String> CLEAR_ERRORS = Set.of(
            "model_unavailable",
            "database_unavailable",
            "attempts_exhausted",
            "invalid_sql",
            "timed_out",
            "service_unavailable");

    private final ScriptedModel model = new ScriptedModel();
    private final Restartable<EmbeddedPostgres> usersServer = new Restartable<>(EmbeddedPostgres::new);
    private final TestDatabase database = Restartable.database(usersServer);
    private Cluster cluster;
    private Load load;
    private int survived;

    @BeforeEach
    void start() {
        database.run(Load.SCHEMA);
        model.answerBy(Load::rightAnswer);
        Map<String, String> settings = new HashMap<>(model.settings());
        settings.put("PLAINQUERY_QUERY_DEADLINE", "40s");
        settings.put("PLAINQUERY_MODEL_TIMEOUT", "5s");
        settings.put("PLAINQUERY_RUNNING_MOST", String.valueOf(BusyCaller.PLACES));
        cluster = new Cluster(settings);
    }

    @AfterEach
    void stop() {
        cluster.close();
        cluster.logs().stream()
                .flatMap(String::lines)
                .filter(line -> line.matches(".*( ERROR |Exception in thread|could not be read).*"))
                .limit(40)
                .forEach(System.out::println);
        usersServer.close();
        model.close();
    }

    @Test
    void everyAcceptedQuestionEndsOnceAndNothingAcknowledgedIsLost() {
        String connection = cluster.api().connect(database.connectRequest());
        List<RunningProduct> replicas =
                Cluster.SERVICES.parallelStream().map(cluster::addReplica).toList();
        Api second = replicas.getFirst().api();
        load = new Load(List.of(cluster.api(), second), connection, CLIENTS);
        Administration administration = new Administration(second, database, connection);

        try (administration;
                Load running = load) {
            survive("nothing", () -> {});
            for (String service : Cluster.SERVICES) {
                survive("SIGKILL of " + service, cluster.service(service)::kill);
                cluster.restart(service);
            }
            survive("a rolling restart", () -> Cluster.SERVICES.forEach(cluster::restart));
            cluster.servers()
                    .forEach(
                            (name, server) -> survive("a restart of " + name, () -> server.restart(FaultTest::outage)));
            survive("a restart of the user's database", () -> usersServer.restart(FaultTest::outage));
            survive(
                    "a model that hangs",
                    () -> misbehave(ScriptedModel.Answer.of("SELECT 0").after(Duration.ofMinutes(2))));
            survive("a model that says 429", () -> misbehave(ScriptedModel.Answer.failing(429, "slow down")));
            survive("a model that says rubbish", () -> misbehave(ScriptedModel.Answer.of("%%% \u0000 }{ lorem")));
            survive("an unreadable record on each topic", this::sendRubbish);
            survive("clients that never read", () -> neverRead(second, running));
            survive("a busy caller on a slow database", () -> crowd(second, running));
        }

        assertEachEndedOnce(second);
        Map<String, String> lists = new HashMap<>();
        assertThat(administration.acknowledged())
                .isNotEmpty()
                .allSatisfy(written -> assertThat(lists.computeIfAbsent(
                                        written.path(), path -> second.get(path).body())
                                .contains(written.name()))
                        .as("%s", written)
                        .isTrue());
    }

    private void survive(String fault, Runnable cause) {
        load.takeSlowest();
        cause.run();
        int dueByNow = Math.ceilDiv(QUESTIONS * ++survived, FAULTS);
        load.awaitRecovery(Math.max(3 * CLIENTS, dueByNow - load.accepted().size()));
        System.out.printf(
                "After %s: the slowest question took %d ms%n",
                fault, load.takeSlowest().toMillis());
    }

    private static void outage() {
        await().pollDelay(OUTAGE).until(() -> true);
    }

    private void misbehave(ScriptedModel.Answer answer) {
        model.answerBy(prompt -> answer);
        await().atMost(Duration.ofMinutes(1)).until(() -> model.sqlPrompts().size() >= CLIENTS);
        model.answerBy(Load::rightAnswer);
    }

    private void sendRubbish() {
        try (var producer = new KafkaProducer<>(
                Map.<String, Object>copyOf(cluster.kafkaSettings()), new StringSerializer(), new StringSerializer())) {
            for (Topic topic : Topic.values()) {
                assertThat(producer.send(new ProducerRecord<>(topic.kafkaName(), "{\"version\": 1, \"event\": {")))
                        .succeedsWithin(Duration.ofMinutes(1));
            }
        }
    }

    /** Each stream holds megabytes of rows, which is more than a socket takes unread. */
    private static void neverRead(Api gateway, Load running) {
        String id = gateway.post(
                        "/queries",
                        Map.of(
                                "connection",
                                "postgres",
                                "sql_query",
                                "SELECT id, repeat('x', 500) FROM crate",
                                "max_rows",
                                10_000))
                .requireSuccess()
                .text("/query_id");
        String request = "GET /queries/" + id + "/events HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer "
                + gateway.key() + "\r\n\r\n";
        try {
            for (int client = 0; client < 20; client++) {
                ScratchFolders.closedAtExit(new Socket(
                                InetAddress.getLoopbackAddress(), gateway.url().getPort()))
                        .getOutputStream()
                        .write(request.getBytes(StandardCharsets.UTF_8));
            }
        } catch (IOException exception) {
            throw new UncheckedIOException(exception);
        }
        running.awaitRecovery(CLIENTS);
    }

    private static void crowd(Api gateway, Load running) {
        try (BusyCaller busy = new BusyCaller(gateway, TestServers.newDatabase())) {
            System.out.printf(
                    "Overload was refused in %d ms%n", busy.askUntilRefused().toMillis());
            running.awaitRecovery(10);
            assertThat(busy.isStillWaiting())
                    .as("the others were answered meanwhile")
                    .isTrue();
        }
    }

    private void assertEachEndedOnce(Api gateway) {
        assertThat(load.accepted()).hasSizeGreaterThanOrEqualTo(QUESTIONS);
        assertThat(load.endings().keySet().containsAll(load.accepted().keySet()))
                .as("none is lost")
                .isTrue();
        Map<String, Integer> outcomes = new TreeMap<>();
        load.endings().forEach((id, answer) -> {
            String outcome =
                    answer.at("/error/code").asText(answer.path("status").asText());
            outcomes.merge(outcome, 1, Integer::sum);
            if (outcome.equals("success")) {
                assertThat(answer.path("data").findValuesAsText("kg"))
                        .as("%s", answer)
                        .containsExactly(
                                String.valueOf(Load.weightOf(load.accepted().get(id))));
            } else {
                assertThat(outcome)
                        .as("%s", answer)
                        .isIn(Stream.concat(CLEAR_ERRORS.stream(), Stream.of("needs_clarification"))
                                .toList());
            }
            assertThat(Load.answersIn(gateway.get("/queries/" + id + "/events").body()))
                    .containsExactly(answer);
            assertThat(gateway.get("/database/conversation/history?session_id="
                                    + answer.path("session_id").asText())
                            .text("/message_count"))
                    .as("%s", answer)
                    .isEqualTo("2");
        });
        System.out.println(load.accepted().size() + " questions: " + outcomes);
    }
}
