package dev.plainquery.model;

import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;

/** The model did not read the whole prompt. By now {@link Model#contextTokens} says what should fit. */
public final class PromptTooLongException extends FailureException {

    public PromptTooLongException() {
        super(
                ErrorCode.MODEL_UNAVAILABLE,
                "The prompt is longer than the model accepts.",
                "Raise the model server's context length, or use a model or plan with a higher token limit.");
    }
}
