package dev.plainquery.cli.asking;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plainquery.cli.Invocation;
import dev.plainquery.testing.StandIn;
import dev.plainquery.testing.StandIn.Canned;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class AskCommandTest {

    private static final Canned ACCEPTED = Canned.of(202, "{\"query_id\": \"q\"}");
    private static final String STEP =
            "id: 1-0\nevent: progress\ndata: {\"message\": \"Running the query\"}\n\n: still working\n\n";
    private static final String CHECKPOINT = """
            event: checkpoint
            data: {"id": "4", "message": "Run this?", "sql_query": "SELECT 2", "pending": %s}

            """;
    private static final String ROWS = answer("""
            {"status": "success", "session_id": "s", "sql_query": "SELECT 1", "response": "One row.", "written_by": "rules",
             "columns": ["town", "total"], "data": [{"town": "Oslo\\u001b[2J", "total": 12345678901234567890.10}],
             "row_count": 1, "truncated": true, "warnings": [{"message": "A join repeats rows."}]}""");
    private static final String ASKED_BACK = answer("""
            {"status": "needs_clarification", "session_id": "s", "response": "Which town?", "choices": ["Sales in Oslo"]}""");

    private StandIn server;

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void showsStepsOnStandardErrorAndTheAnswerOnStandardOutput() throws IOException {
        server = new StandIn(ACCEPTED, Canned.of(200, STEP + ROWS));

        Invocation run = ask("", "@total", "by", "town", "--connection", "shop");

        assertThat(run.exitCode()).isZero();
        assertThat(run.errors()).contains("Running the query");
        assertThat(run.output())
                .contains(
                        "SELECT 1",
                        "Oslo\\u001b[2J  12345678901234567890.10",
                        "A join repeats rows.",
                        "only the first 1")
                .doesNotContain("Running", "\u001b");
        assertThat(sent(0)).contains("\"question\":\"@total by town\"", "\"connection\":\"shop\"");
        assertThat(server.requests().getFirst().headers().getFirst("Authorization"))
                .isEqualTo("Bearer mine");
    }

    @Test
    void csvAndJsonHoldTheRowsAlone() throws IOException {
        server = new StandIn(ACCEPTED, Canned.of(200, ROWS), ACCEPTED, Canned.of(200, ROWS));

        Invocation csv = ask("", "total", "--format", "csv");

        assertThat(csv.output()).isEqualTo("town,total\nOslo\\u001b[2J,12345678901234567890.10\n");
        assertThat(csv.errors()).contains("SELECT 1", "A join repeats rows.");
        assertThat(ask("", "total", "--format", "json").output())
                .isEqualTo("[{\"town\":\"Oslo\\u001B[2J\",\"total\":12345678901234567890.10}]\n");
    }

    @Test
    void exitsWithZeroOnlyWhenAnswered() throws IOException {
        String failed = answer(
                "{\"status\": \"failed\", \"response\": \"It timed out.\", \"error\": {\"hint\": \"Ask for less.\"}}");
        server = new StandIn(
                ACCEPTED,
                Canned.of(200, ASKED_BACK),
                ACCEPTED,
                Canned.of(200, failed),
                Canned.of(401, "{\"detail\": \"No key.\"}"),
                Canned.of(404, "<html>"));

        Invocation askedBack = ask("", "sales");
        assertThat(askedBack.exitCode()).isEqualTo(3);
        assertThat(askedBack.output()).contains("Which town?", "1. Sales in Oslo");
        assertThat(askedBack.errors()).contains("--session s");
        for (String cause :
                List.of("It timed out.\nAsk for less.", "No key. Set PLAINQUERY_KEY", "not as Plainquery does")) {
            Invocation run = ask("", "sales");
            assertThat(run.exitCode()).isEqualTo(1);
            assertThat(run.output()).isEmpty();
            assertThat(run.errors()).contains(cause);
        }
    }

    @Test
    void aQuestionThatTheLocaleMangledIsNotAsked() throws IOException {
        server = new StandIn(ACCEPTED);

        assertThat(ask("", "sales in Z\uFFFDrich").errors()).contains("LC_ALL");
        assertThat(server.requests()).isEmpty();
    }

    @Test
    void aDroppedStreamIsResumed() throws IOException {
        server = new StandIn(ACCEPTED, Canned.of(200, STEP + "event: answer\ndata: {\"sta"), Canned.of(200, ROWS));

        assertThat(ask("", "total").exitCode()).isZero();
        assertThat(server.requests().getLast().headers().getFirst("Last-Event-ID"))
                .isEqualTo("1-0");
    }

    @Test
    void eachPendingCheckpointGetsADecisionAndTheEndOfInputRejects() throws IOException {
        String stream = CHECKPOINT.formatted(false) + CHECKPOINT.formatted(true).repeat(4) + ROWS;
        server = new StandIn(ACCEPTED, Canned.of(200, stream), Canned.of(200, "{}"));

        Invocation run = ask("\nwhat\na\nc\nby month\ne\nSELECT 3\nFROM t\n\n", "total", "--checkpoint", "plan,sql");

        assertThat(run.errors()).contains("Run this?", "    SELECT 2");
        assertThat(sent(0)).contains("\"checkpoints\":[\"plan\",\"sql\"]");
        assertThat(server.requests()).hasSize(6);
        assertThat(sent(2)).contains("\"action\":\"approve\"", "\"checkpoint_id\":\"4\"");
        assertThat(sent(3)).contains("\"action\":\"revise\"", "\"feedback\":\"by month\"");
        assertThat(sent(4)).contains("\"sql_query\":\"SELECT 3\\nFROM t\"");
        assertThat(sent(5)).contains("\"action\":\"reject\"");
    }

    @Test
    void aConversationKeepsItsSessionAndTakesAChoiceByNumber() throws IOException {
        server = new StandIn(
                ACCEPTED,
                Canned.of(200, ASKED_BACK),
                ACCEPTED,
                Canned.of(200, ROWS),
                Canned.of(429, "{\"detail\": \"Too many.\"}"),
                ACCEPTED,
                Canned.of(200, ROWS));

        Invocation run = ask("sales\n1\nmore\n/new\nstock\nexit\nnever asked\n");

        assertThat(run.exitCode()).isZero();
        assertThat(run.errors()).contains("Too many.");
        assertThat(sent(2)).contains("\"question\":\"Sales in Oslo\"", "\"session_id\":\"s\"");
        assertThat(sent(5)).contains("\"question\":\"stock\"", "\"session_id\":null");
        assertThat(server.requests()).hasSize(7);
    }

    private Invocation ask(String input, String... arguments) {
        return Invocation.of(
                Map.of(
                        "PLAINQUERY_URL",
                        server.url().toString(),
                        "PLAINQUERY_KEY",
                        "mine",
                        "PLAINQUERY_ADMIN_KEY",
                        "other"),
                input,
                Stream.concat(Stream.of("ask"), Stream.of(arguments)).toArray(String[]::new));
    }

    private String sent(int index) {
        return server.requests().get(index).body();
    }

    private static String answer(String json) {
        return "event: answer\ndata: " + json.replace('\n', ' ') + "\n\n";
    }
}
