package dev.plainquery.gateway.asking;

import static dev.plainquery.gateway.TestGateway.refusalOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plainquery.events.EventCodec;
import dev.plainquery.events.QuestionReceived;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Caller;
import dev.plainquery.events.query.Query;
import dev.plainquery.gateway.TestGateway;
import dev.plainquery.gateway.signin.Identity;
import dev.plainquery.store.connections.Snapshots;
import dev.plainquery.store.redis.Attributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class IntakeTest {
    private final Identity asker = TestGateway.someone("admin");
    private final TestGateway gateway = new TestGateway(Map.of());

    @Test
    void aRepeatUnderOneKeyIsSentOnce() {
        Query first = gateway.ask(asker, Map.of(), "once");

        assertThat(gateway.ask(asker, Map.of(), "once")).isEqualTo(first);
        assertThat(gateway.published).hasSize(1);
        assertThat(refusalOf(() -> gateway.ask(asker, Map.of("question", "Another"), "once")))
                .isEqualTo(ErrorCode.CONFLICT);
        assertThat(gateway.ask(TestGateway.someone("admin"), Map.of(), "once").id())
                .isNotEqualTo(first.id());
    }

    @Test
    void whatKafkaDidNotTakeCanBeSentAgainUnderItsKey() {
        gateway.kafkaIsDown.set(true);
        assertThat(refusalOf(() -> gateway.ask(asker, Map.of(), "retry"))).isEqualTo(ErrorCode.SERVICE_UNAVAILABLE);
        gateway.kafkaIsDown.set(false);

        Query query = gateway.ask(asker, Map.of(), "retry");

        assertThat(gateway.published).containsExactly(new QuestionReceived(query));
    }

    @Test
    void gatewaysShareEachCallersRateLimit() {
        List<TestGateway> replicas = Stream.generate(() -> new TestGateway(Map.of("rate.limit", "2")))
                .limit(2)
                .toList();
        replicas.forEach(replica -> replica.ask(asker, Map.of()));

        assertThat(refusalOf(() -> replicas.getFirst().ask(asker, Map.of()))).isEqualTo(ErrorCode.RATE_LIMITED);
        assertThat(replicas.getLast().ask(TestGateway.someone("admin"), Map.of()))
                .isNotNull();
    }

    @Test
    void overloadIsRefusedAndNotQueued() {
        TestGateway small = new TestGateway(Map.of("running.most", "1"));
        gateway.ask(asker, Map.of());

        assertThat(refusalOf(() -> small.ask(asker, Map.of()))).isEqualTo(ErrorCode.OVERLOADED);
        assertThat(small.published).isEmpty();
    }

    @Test
    void oneCallerCannotTakeEveryPlace() {
        // Redis is shared, so the limit leaves room for what others have in hand.
        long most = 2 * TestGateway.REDIS.client().zcard("plainquery:deadlines:running") + 200;
        TestGateway busy = new TestGateway(Map.of("running.most", String.valueOf(most), "rate.limit", "0"));
        List<Query> taken = new ArrayList<>();

        assertThat(refusalOf(() -> LongStream.rangeClosed(0, most).forEach(n -> taken.add(busy.ask(asker, Map.of())))))
                .isEqualTo(ErrorCode.OVERLOADED);
        taken.add(busy.ask(TestGateway.someone("admin"), Map.of()));
        busy.ledger.withdraw(taken.get(taken.size() - 2).id(), null);
        taken.add(busy.ask(asker, Map.of()));

        taken.forEach(query -> busy.ledger.withdraw(query.id(), null));
    }

    @Test
    void attributesTravelByAReferenceThatIgnoresTheirOrder() {
        List<String> ids =
                IntStream.range(0, 10_000).mapToObj(id -> "document-" + id).toList();
        Map<String, Object> attributes = new TreeMap<>(Map.of("documents", ids, "tenant", 7));
        Query query = gateway.ask(asker, behalf("seller", attributes));
        Query again = gateway.ask(asker, behalf("seller", new TreeMap<>(attributes).descendingMap()));

        assertThat(EventCodec.encode(gateway.published.getFirst()))
                .doesNotContain("document-")
                .hasSizeLessThan(2_000);
        assertThat(new Attributes(TestGateway.REDIS).of(query.caller()).get("documents"))
                .hasSize(10_000);
        assertThat(again.caller()).isEqualTo(query.caller());
    }

    @Test
    void aDelegateAsksOnlyAsItsRolesAndWithinItsOwnAttributes() {
        Identity delegate = new Identity(
                "key:delegate", "backend", null, Json.MAPPER.createObjectNode().put("tenant", 1), List.of("seller"));
        Query query = gateway.ask(delegate, behalf("seller", Map.of("tenant", 2)));

        assertThat(new Attributes(TestGateway.REDIS)
                        .of(query.caller())
                        .get("tenant")
                        .asInt())
                .isEqualTo(1);
        assertThat(refusalOf(() -> gateway.ask(delegate, Map.of()))).isEqualTo(ErrorCode.FORBIDDEN);
        assertThat(refusalOf(() -> gateway.ask(delegate, behalf("admin", Map.of()))))
                .isEqualTo(ErrorCode.FORBIDDEN);
        assertThat(refusalOf(() -> gateway.ask(TestGateway.someone("seller"), behalf("seller", Map.of()))))
                .isEqualTo(ErrorCode.FORBIDDEN);
    }

    @Test
    void theConnectionIsTheOneConnectedLastAndIsNeverGuessed() {
        ConnectionChoice choice = new ConnectionChoice(TestGateway.STORE, new Snapshots(TestGateway.STORE));
        Caller caller = new Caller(asker.principal(), "someone", null, "admin", null);
        String other = TestGateway.addConnection();
        assertThat(refusalOf(() -> choice.choose(null, caller))).isEqualTo(ErrorCode.INVALID_REQUEST);

        choice.remember(caller, gateway.connection);
        choice.remember(caller, other);

        assertThat(choice.choose(null, caller).stamp().name()).isEqualTo(other);
        assertThat(refusalOf(() -> gateway.ask(TestGateway.someone("stranger"), Map.of())))
                .isEqualTo(ErrorCode.NOT_FOUND);
    }

    private static Map<String, Object> behalf(String role, Map<String, Object> attributes) {
        return Map.of("on_behalf_of", Map.of("user", "first", "role", role, "attributes", attributes));
    }
}
