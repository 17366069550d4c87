package dev.plainquery.gateway;

import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.catalog.access.Policy;
import dev.plainquery.events.Event;
import dev.plainquery.events.EventCodec;
import dev.plainquery.events.ExecutionSucceeded;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Draft;
import dev.plainquery.events.query.Intent;
import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Trail;
import dev.plainquery.gateway.answers.Answers;
import dev.plainquery.gateway.asking.ConnectionChoice;
import dev.plainquery.gateway.asking.Decisions;
import dev.plainquery.gateway.asking.Intake;
import dev.plainquery.gateway.asking.QueryRequest;
import dev.plainquery.gateway.asking.RateLimit;
import dev.plainquery.gateway.conversations.Contexts;
import dev.plainquery.gateway.conversations.ConversationSettings;
import dev.plainquery.gateway.conversations.Conversations;
import dev.plainquery.gateway.ledger.Ledger;
import dev.plainquery.gateway.ledger.Outcomes;
import dev.plainquery.gateway.ledger.QuerySettings;
import dev.plainquery.gateway.ledger.QueryState;
import dev.plainquery.gateway.signin.Callers;
import dev.plainquery.gateway.signin.Digests;
import dev.plainquery.gateway.signin.Identity;
import dev.plainquery.gateway.signin.SignInSettings;
import dev.plainquery.runtime.http.RequestBodies;
import dev.plainquery.store.Store;
import dev.plainquery.store.connections.Snapshots;
import dev.plainquery.store.redis.Attributes;
import dev.plainquery.store.redis.Redis;
import dev.plainquery.store.redis.Results;
import dev.plainquery.testing.TestServers;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;

/** A gateway's logic on a real Redis and store, with a list in place of Kafka. Each has a connection of its own. */
public final class TestGateway {
    public static final Store STORE = new Store(TestServers.newDatabase().jdbcUrl());
    public static final Redis REDIS = new Redis(TestServers.redisUrl());

    public final String connection = addConnection();
    public final List<Event> published = new CopyOnWriteArrayList<>();
    public final AtomicBoolean kafkaIsDown = new AtomicBoolean();
    public final Results results = new Results(REDIS, Duration.ofMinutes(5));
    public final Answers answers = new Answers(results);
    public final Conversations conversations;
    public final Ledger ledger;
    public final Outcomes outcomes;
    public final Intake intake;
    public final Decisions decisions;

    public TestGateway(Map<String, String> values) {
        QuerySettings settings = TestSettings.of(QuerySettings.class, values);
        ConversationSettings memory = TestSettings.of(ConversationSettings.class, values);
        Digests digests = new Digests(TestSettings.of(SignInSettings.class, values));
        Callers callers = new Callers(new Attributes(REDIS), digests);
        RateLimit rateLimit = new RateLimit(REDIS, settings);
        ConnectionChoice choice = new ConnectionChoice(STORE, new Snapshots(STORE));
        conversations = new Conversations(REDIS, memory);
        ledger = new Ledger(REDIS, conversations);
        outcomes = new Outcomes(ledger, results, REDIS, this::publish, settings);
        intake = new Intake(
                settings,
                callers,
                rateLimit,
                conversations,
                new Contexts(memory, digests),
                choice,
                ledger,
                digests,
                this::publish);
        decisions = new Decisions(settings, callers, rateLimit, choice, ledger, outcomes, this::publish);
    }

    public static Identity someone(String role) {
        return new Identity("key:" + UUID.randomUUID(), "someone", role, Json.MAPPER.createObjectNode(), List.of());
    }

    /** With a policy for the role {@code seller}. */
    public static String addConnection() {
        UUID id = UUID.randomUUID();
        STORE.jdbi()
                .useHandle(handle -> handle.execute("""
                INSERT INTO connections (id, name, database_type, default_schema, address, sealed_password, settings, catalog_version)
                VALUES (?, ?, 'postgres', 'public', '{}', '', ?, 1)
                """, id, id.toString(), Json.write(ConnectionSettings.DEFAULTS)));
        setPolicy(id.toString(), Policy.NOTHING);
        return id.toString();
    }

    public static void setPolicy(String connection, Policy policy) {
        UUID id = UUID.fromString(connection);
        STORE.jdbi().useTransaction(handle -> {
            handle.execute("UPDATE connections SET catalog_version = catalog_version + 1 WHERE id = ?", id);
            handle.execute("DELETE FROM policies WHERE connection_id = ?", id);
            handle.execute(
                    "INSERT INTO policies (connection_id, role, definition) VALUES (?, 'seller', ?)",
                    id,
                    Json.write(policy));
        });
    }

    public Query ask(Identity identity, Map<String, ?> fields) {
        return ask(identity, fields, null);
    }

    public Query ask(Identity identity, Map<String, ?> fields, String idempotencyKey) {
        Map<String, Object> body = new HashMap<>(Map.of("connection", connection, "question", "How many orders?"));
        body.putAll(fields);
        QueryRequest request =
                RequestBodies.read(Json.write(body).getBytes(StandardCharsets.UTF_8), QueryRequest.class);
        return intake.accept(identity, request, QueryRequest.Mode.ANY, idempotencyKey)
                .query();
    }

    /** What an executor would report. The prose quotes a row, and the explanation does not. */
    public ExecutionSucceeded success(Query query, String sql) {
        var description = new Results.Description(
                List.of("city"), Map.of("city", "scalar"), 1, false, "The top city is Pune.", null);
        String resultId =
                results.save(new Results.Result(description, "[{\"city\":\"Pune\",\"sum\":12345678901234567890.10}]"));
        return new ExecutionSucceeded(
                query,
                Trail.start(Intent.SQL_QUERY),
                Draft.byUser(sql),
                sql,
                "Finds the top city.",
                List.of("orders"),
                resultId,
                1,
                List.of());
    }

    public QueryState state(Query query) {
        return ledger.find(query.id()).orElseThrow();
    }

    public JsonNode answer(Query query) {
        return Json.read(Json.write(answers.of(state(query))), JsonNode.class);
    }

    public static ErrorCode refusalOf(Runnable action) {
        return assertThrows(FailureException.class, action::run).failure().code();
    }

    private void publish(Event event) {
        if (kafkaIsDown.get()) {
            throw new FailureException(ErrorCode.SERVICE_UNAVAILABLE, "Kafka did not take the message.");
        }
        published.add(EventCodec.decode(EventCodec.encode(event)));
    }
}
