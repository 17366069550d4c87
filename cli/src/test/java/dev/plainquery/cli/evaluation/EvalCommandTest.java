package dev.plainquery.cli.evaluation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plainquery.cli.Invocation;
import dev.plainquery.testing.StandIn;
import dev.plainquery.testing.StandIn.Canned;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EvalCommandTest {

    private static final Canned MODEL = Canned.of(200, "{\"name\": \"coder\"}");
    private static final Canned DECLINED = Canned.of(200, "{\"query_id\": \"q\", \"status\": \"needs_clarification\"}");
    private static final String SUITE = """
            {"id": "a", "database": "shop", "question": "First", "gold": ["SELECT 0", "SELECT 1"], "category": "easy"}
            {"id": "c", "database": "shop", "question": "Third", "gold": "SELECT 3", "conversation": "talk", "turn": 2}
            {"id": "b", "database": "shop", "question": "Second", "gold": ["SELECT 2"], "conversation": "talk", "turn": 1}
            """;

    @TempDir
    Path folder;

    private StandIn server;

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void countsRightWrongAndDeclinedByCategory() throws IOException {
        Canned limited = Canned.of(429, "{\"detail\": \"Too many.\"}").withHeader("Retry-After", "1");
        server = new StandIn(MODEL, limited, rows(1), rows(0), rows(1), rows(9), rows(2), DECLINED);

        Invocation run = evaluate(SUITE, "--format", "csv", "--least-right", "0.5");

        assertThat(run.output().lines().skip(1))
                .containsExactly("easy,1,1,0,0,0,1,100,10,7", "other,2,0,1,1,0,1,100,10,7", "all,3,1,1,1,0,2,200,20,7");
        assertThat(run.errors())
                .contains("[3/3] declined  Third", "33.3% of the scored", "50.0% of the answers", "coder");
        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(server.requests().get(3).body()).contains("\"repair\":false");
        assertThat(server.requests().getLast().body()).contains("\"question\":\"Third\"", "\"session_id\":\"s\"");
    }

    @Test
    void goesOnFromAnUnfinishedRunAndRepeatsAFinishedOne() throws IOException {
        Canned modelDown = Canned.of(
                502, "{\"query_id\": \"q\", \"status\": \"failed\", \"error\": {\"code\": \"model_unavailable\"}}");
        server = new StandIn(
                MODEL, rows(0), rows(0), rows(2), rows(2), modelDown, MODEL, rows(2), rows(2), rows(3), rows(3), MODEL,
                DECLINED);

        Invocation interrupted = evaluate(SUITE);
        Invocation resumed = evaluate(SUITE);
        Invocation repeated = evaluate(SUITE);

        assertThat(interrupted.exitCode()).isEqualTo(1);
        assertThat(interrupted.errors()).contains("postponed Third");
        assertThat(resumed.errors())
                .contains("1 of 3", "[2/3] right     Second")
                .doesNotContain("First");
        assertThat(resumed.output()).contains("100.0% of the scored");
        assertThat(repeated.errors()).contains("[1/3] declined  First");
    }

    @Test
    void aGoldThatFailsScoresNothing() throws IOException {
        server = new StandIn(MODEL, rows(1), Canned.of(422, "{\"query_id\": \"q\", \"status\": \"failed\"}"));

        assertThat(evaluate("{\"database\": \"shop\", \"question\": \"First\", \"gold\": \"SELECT\"}")
                        .errors())
                .contains("unscored  First");
    }

    @Test
    void aFaultInTheSuiteIsFoundBeforeAnythingIsAsked() throws IOException {
        server = new StandIn(MODEL);

        assertThat(evaluate(SUITE + "{\"database\": \"shop\", \"question\": \"Fourth\"}")
                        .errors())
                .contains("Line 4", "\"gold\"");
        assertThat(evaluate(SUITE + SUITE).errors()).contains("repeats the id a");
        assertThat(server.requests()).isEmpty();
    }

    private Invocation evaluate(String questions, String... options) throws IOException {
        Files.writeString(folder.resolve("questions.jsonl"), questions);
        return Invocation.of(
                Map.of("PLAINQUERY_URL", server.url().toString(), "PLAINQUERY_HOME", folder.toString()),
                "",
                Stream.concat(Stream.of("eval", folder.toString()), Stream.of(options))
                        .toArray(String[]::new));
    }

    private static Canned rows(int value) {
        return Canned.of(200, """
                {"query_id": "q", "session_id": "s", "status": "success", "columns": ["n"], "data": [{"n": %d}],
                 "usage": {"model_calls": 1, "prompt_tokens": 100, "completion_tokens": 10, "elapsed_ms": 7}}
                """.formatted(value));
    }
}
