package dev.plainquery.cli.evaluation;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.cli.server.Answer;
import java.util.Locale;

/** @param detail the SQL of an answer, or why there was none */
record Outcome(
        String id,
        String category,
        String question,
        Verdict verdict,
        String detail,
        String writtenBy,
        int modelCalls,
        int promptTokens,
        int completionTokens,
        long elapsedMs) {

    enum Verdict {
        RIGHT,
        WRONG,
        /** It gave no rows: it asked back, replied in words or failed. */
        DECLINED,
        /** No gold gave its whole result, or the connection wants a person's approval. */
        UNSCORED,
        /** The model or another service was away, so the next run asks it again. */
        POSTPONED;

        String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static Outcome of(Question question, Verdict verdict, String detail, Answer answer) {
        JsonNode usage = answer.json().path("usage");
        return new Outcome(
                question.id(),
                question.category(),
                question.text(),
                verdict,
                detail,
                answer.text("/written_by"),
                usage.path("model_calls").asInt(),
                usage.path("prompt_tokens").asInt(),
                usage.path("completion_tokens").asInt(),
                usage.path("elapsed_ms").asLong());
    }
}
