package dev.plainquery.model;

import dev.plainquery.events.errors.Failure;
import java.time.Instant;
import java.util.Optional;

/** A language model that completes prompts. */
public interface Model {

    String name();

    /**
     * Waits for the reply, retrying what a wait can cure. It gives up a little before the deadline, so that the caller
     * has time to answer some other way.
     *
     * @throws PromptTooLongException when a shorter prompt may succeed
     * @throws FailureException with {@code MODEL_UNAVAILABLE} for any other failure
     */
    Completion complete(Prompt prompt, Instant deadline);

    /** Why the model cannot be used; empty when it answers. It costs no tokens. */
    Optional<Failure> probe();

    /** How many tokens a prompt and its output cap may take together. It drops when the model refuses a prompt. */
    int contextTokens();
}
