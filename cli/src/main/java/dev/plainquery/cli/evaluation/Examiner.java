package dev.plainquery.cli.evaluation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plainquery.cli.evaluation.Outcome.Verdict;
import dev.plainquery.cli.server.Answer;
import dev.plainquery.cli.server.Client;
import dev.plainquery.cli.server.ExactJson;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Asks questions through the public API, and marks each answer against the rows of its golds. */
final class Examiner {

    private static final Set<String> OUTAGES =
            Set.of("model_unavailable", "database_unavailable", "service_unavailable", "overloaded");
    private static final int MOST_WAITS = 10;

    private final Client client;
    private final Options options;

    /** @param fresh false to let questions be answered from memory */
    record Options(@Nullable String effort, boolean fresh, int maxRows) {}

    Examiner(Client client, Options options) {
        this.client = client;
        this.options = options;
    }

    List<Outcome> examine(List<Question> conversation, String connection) throws InterruptedException {
        List<Outcome> outcomes = new ArrayList<>();
        String session = null;
        for (Question question : conversation) {
            Answer answer = send(
                    "/database/query-and-execute",
                    request(connection)
                            .put("question", question.text())
                            .put("instructions", question.instructions())
                            .put("session_id", session)
                            .put("effort", options.effort())
                            .put("fresh", options.fresh()));
            session = answer.text("/session_id");
            outcomes.add(mark(question, answer, connection));
        }
        return outcomes;
    }

    private Outcome mark(Question question, Answer answer, String connection) throws InterruptedException {
        if (!answer.hasRows()) {
            return Outcome.of(question, verdictWithoutRows(answer, Verdict.DECLINED), answer.text("/response"), answer);
        }
        Answer unusable = null;
        for (String query : question.gold()) {
            Answer gold = send(
                    "/database/execute-sql",
                    request(connection).put("sql_query", query).put("repair", false));
            if (!gold.hasRows() || gold.isTruncated()) {
                unusable = gold;
            } else if (!answer.isTruncated() && Comparison.sameRows(answer.grid(), gold.grid(), question.ordered())) {
                return Outcome.of(question, Verdict.RIGHT, answer.text("/sql_query"), answer);
            }
        }
        if (unusable == null) {
            return Outcome.of(question, Verdict.WRONG, answer.text("/sql_query"), answer);
        }
        String why = unusable.hasRows() ? "it has too many rows." : unusable.text("/response");
        return Outcome.of(
                question,
                verdictWithoutRows(unusable, Verdict.UNSCORED),
                "A gold query could not be used: " + why,
                answer);
    }

    private static Verdict verdictWithoutRows(Answer answer, Verdict otherwise) {
        if (answer.status().equals("awaiting_decision")) {
            return Verdict.UNSCORED;
        }
        return OUTAGES.contains(answer.text("/error/code")) ? Verdict.POSTPONED : otherwise;
    }

    private ObjectNode request(String connection) {
        return ExactJson.MAPPER.createObjectNode().put("connection", connection).put("max_rows", options.maxRows());
    }

    /** A checkpoint is meant for a person, so a query that stops at one is cancelled and not approved. */
    private Answer send(String path, JsonNode request) throws InterruptedException {
        for (int waits = 0; ; waits++) {
            try {
                Answer answer = new Answer(client.post(path, request));
                if (answer.status().equals("awaiting_decision")) {
                    client.delete("/queries/" + answer.text("/query_id"));
                }
                return answer;
            } catch (Client.Refused refused) {
                if (refused.retryAfterSeconds() <= 0 || waits >= MOST_WAITS) {
                    throw refused;
                }
                Thread.sleep(Duration.ofSeconds(refused.retryAfterSeconds()));
            }
        }
    }
}
