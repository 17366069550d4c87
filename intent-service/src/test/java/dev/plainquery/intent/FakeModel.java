package dev.plainquery.intent;

import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.Failure;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.query.Usage;
import dev.plainquery.model.Completion;
import dev.plainquery.model.Model;
import dev.plainquery.model.Prompt;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** Gives its replies in order, and fails once they are used up. */
public final class FakeModel implements Model {

    private final Deque<String> replies;
    private final List<Prompt> prompts = new ArrayList<>();

    public FakeModel(String... replies) {
        this.replies = new ArrayDeque<>(List.of(replies));
    }

    public List<Prompt> prompts() {
        return prompts;
    }

    @Override
    public Completion complete(Prompt prompt, Instant deadline) {
        prompts.add(prompt);
        if (replies.isEmpty()) {
            throw new FailureException(ErrorCode.MODEL_UNAVAILABLE, "The model is down.");
        }
        return new Completion(replies.remove(), new Usage(1, 10, 2), false);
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
        return 8000;
    }
}
