package dev.plainquery.gateway.conversations;

import static dev.plainquery.gateway.TestGateway.refusalOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plainquery.catalog.access.Policy;
import dev.plainquery.catalog.access.TableRule;
import dev.plainquery.events.ExecutionSucceeded;
import dev.plainquery.events.QueryConcluded;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Attempt;
import dev.plainquery.events.query.Author;
import dev.plainquery.events.query.Conversation;
import dev.plainquery.events.query.Draft;
import dev.plainquery.events.query.Fix;
import dev.plainquery.events.query.Intent;
import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Reply;
import dev.plainquery.events.query.Trail;
import dev.plainquery.gateway.TestGateway;
import dev.plainquery.gateway.signin.Identity;
import dev.plainquery.runtime.http.RequestBodies;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ConversationsTest {
    private final Identity asker = TestGateway.someone("admin");
    private final TestGateway gateway = new TestGateway(Map.of());
    private final String session = UUID.randomUUID().toString();

    @Test
    void fiveExchangesAreKeptAndPromptsGetThreeCutShortWithTheSqlWhole() {
        String longSql = "SELECT " + "1 + ".repeat(1000) + "1";
        IntStream.rangeClosed(1, 7).forEach(n -> answer(Map.of("question", n + "😀".repeat(3000)), longSql));

        List<History.Message> messages = history().messages();
        Conversation context = ask(Map.of()).conversation();

        assertThat(messages).hasSize(10);
        assertThat(messages.getFirst().content()).isEqualTo("3" + "😀".repeat(1999) + "... [truncated]");
        assertThat(context.recent())
                .extracting(Conversation.Exchange::question)
                .containsExactlyElementsOf(Stream.of(5, 6, 7)
                        .map(n -> n + "😀".repeat(199) + "...")
                        .toList());
        assertThat(context.previous().sql()).isEqualTo(longSql);
    }

    @Test
    void proseThatQuotesRowsIsInTheHistoryAndNotInPrompts() {
        answer(Map.of(), "SELECT 1");

        assertThat(history().messages().getLast().content()).contains("Pune");
        assertThat(Json.write(ask(Map.of()).conversation()))
                .contains("Finds the top city.")
                .doesNotContain("Pune");
    }

    @Test
    void aFollowUpBuildsOnTheShortQueryAndOnNoStoredValueThatIsNotShared() {
        String sql = "SELECT 1 FROM receipts WHERE store = 'Café Nord'";
        Turn byModel = turnOf(Author.MODEL, sql, new Fix(Fix.Kind.LITERAL, "cafe nord", "Café Nord"));

        assertThat(byModel.previous(true).sql()).isEqualTo(sql);
        assertThat(byModel.previous(false).sql()).endsWith("store = 'cafe nord'");
        assertThat(turnOf(Author.RULES, sql).previous(false).sql()).endsWith("store = '…'");
    }

    private Turn turnOf(Author author, String sql, Fix... fixes) {
        var success = new ExecutionSucceeded(
                ask(Map.of()),
                Trail.start(Intent.SQL_QUERY).withAttempt(new Attempt(sql, null, List.of(fixes), null)),
                new Draft(List.of(sql), author, false, Draft.Reading.UNKNOWN, null, List.of()),
                "WITH receipts AS (SELECT body ->> 'store' AS store FROM documents) " + sql,
                "Reads receipts.",
                List.of("receipts"),
                null,
                0,
                List.of());
        return Turn.of(success, null, Instant.now());
    }

    @Test
    void onlyTheVeryNextMessageCompletesAClarification() {
        Query unclear = ask(Map.of("question", "Show the best"));
        gateway.outcomes.record(QueryConcluded.askedBack(
                unclear, Trail.start(Intent.AMBIGUOUS), new Reply("Best by what?", List.of("By revenue"), List.of())));

        assertThat(answer(Map.of(), "SELECT 1").conversation().awaiting())
                .isEqualTo(new Conversation.Clarification("Show the best", "Best by what?", List.of("By revenue")));
        assertThat(ask(Map.of()).conversation().awaiting()).isNull();
    }

    @Test
    void contextDoesNotCrossAChangeOfConnectionAttributesOrPolicy() {
        answer(tenant("first", 1), "SELECT 1");
        assertThat(ask(tenant("first", 1)).conversation().recent()).hasSize(1);

        assertThat(ask(tenant("first", 2)).conversation()).isEqualTo(Conversation.NEW);
        Map<String, Object> elsewhere = tenant("first", 1);
        elsewhere.put("connection", TestGateway.addConnection());
        assertThat(ask(elsewhere).conversation()).isEqualTo(Conversation.NEW);
        TestGateway.setPolicy(
                gateway.connection,
                new Policy(Map.of("orders", new TableRule("false", List.of(), List.of(), List.of())), false));
        assertThat(ask(tenant("first", 1)).conversation()).isEqualTo(Conversation.NEW);
    }

    @Test
    void anotherCallerOrUserFindsNoSuchConversation() {
        answer(tenant("first", 1), "SELECT 1");

        assertThat(refusalOf(() -> ask(tenant("second", 1)))).isEqualTo(ErrorCode.NOT_FOUND);
        assertThat(refusalOf(() -> gateway.ask(TestGateway.someone("admin"), Map.of("session_id", session))))
                .isEqualTo(ErrorCode.NOT_FOUND);
    }

    @Test
    void aLateAnswerDoesNotEnterAConversationThatAnotherCallerBeganUnderTheSameId() {
        Query slow = ask(Map.of());
        gateway.conversations.forget(session);
        gateway.conversations.join(session, "key:another", gateway.connection);

        gateway.outcomes.record(gateway.success(slow, "SELECT 1"));

        assertThat(history().messages()).isEmpty();
    }

    @Test
    void anImportCarriesOnWithItsWordsAndSqlAlone() {
        answer(Map.of("question", "Top city?"), "SELECT 1");
        History exported = RequestBodies.read(Json.write(history()).getBytes(StandardCharsets.UTF_8), History.class);
        String imported = UUID.randomUUID().toString();
        gateway.conversations.join(imported, asker.principal(), exported.connection(), exported.turns());

        Conversation context = ask(Map.of("session_id", imported)).conversation();

        assertThat(context.previous())
                .isEqualTo(new Conversation.Previous("Top city?", null, "SELECT 1", List.of("orders"), null));
        assertThat(Json.write(context)).doesNotContain("Pune");
    }

    private Query ask(Map<String, ?> fields) {
        Map<String, Object> body = new HashMap<>(fields);
        body.putIfAbsent("session_id", session);
        return gateway.ask(asker, body);
    }

    private Query answer(Map<String, ?> fields, String sql) {
        Query query = ask(fields);
        gateway.outcomes.record(gateway.success(query, sql));
        return query;
    }

    private History history() {
        return History.of(gateway.conversations.find(session, owner -> true).orElseThrow());
    }

    private static Map<String, Object> tenant(String user, int tenant) {
        return new HashMap<>(
                Map.of("on_behalf_of", Map.of("user", user, "role", "seller", "attributes", Map.of("tenant", tenant))));
    }
}
