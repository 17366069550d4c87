package dev.plainquery.sqlgen;

import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.Failure;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.query.Usage;
import dev.plainquery.model.Completion;
import dev.plainquery.model.Model;
import dev.plainquery.model.Prompt;
import dev.plainquery.model.PromptTooLongException;
import dev.plainquery.sqlgen.writing.SqlModel;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** Gives its replies in order and repeats the last. With none, it cannot be reached. */
public final class FakeModel implements Model {
    public static final String CUT_OFF = "<cut off>";

    private final List<String> replies;
    private final List<Prompt> prompts = new CopyOnWriteArrayList<>();
    private final AtomicInteger calls = new AtomicInteger();
    private int realWindow = 32_768;
    private volatile int knownWindow = 32_768;

    public FakeModel(String... replies) {
        this.replies = List.of(replies);
    }

    /** It tells of its window only by refusing a prompt, as real servers do. */
    public FakeModel withWindow(int tokens) {
        realWindow = tokens;
        return this;
    }

    public Optional<SqlModel> asSqlModel() {
        return Optional.of(new SqlModel(this, "fake", 1450));
    }

    public List<Prompt> prompts() {
        return prompts;
    }

    public String prompt(int number) {
        return prompts.get(number).system() + "\n" + prompts.get(number).user();
    }

    @Override
    public Completion complete(Prompt prompt, Instant deadline) {
        if (replies.isEmpty()) {
            throw new FailureException(ErrorCode.MODEL_UNAVAILABLE, "The model is away.");
        }
        if (prompt.estimatedTokens() + prompt.mostOutputTokens() > realWindow) {
            knownWindow = realWindow;
            throw new PromptTooLongException();
        }
        prompts.add(prompt);
        String reply = replies.get(Math.min(calls.getAndIncrement(), replies.size() - 1));
        return new Completion(reply.replace(CUT_OFF, ""), new Usage(1, 10, 1), reply.endsWith(CUT_OFF));
    }

    @Override
    public String name() {
        return "fake";
    }

    @Override
    public Optional<Failure> probe() {
        return Optional.empty();
    }

    @Override
    public int contextTokens() {
        return knownWindow;
    }
}
