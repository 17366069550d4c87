package dev.plainquery.model;

import dev.plainquery.events.query.Usage;

/**
 * @param text the reply without its reasoning; empty when the model gave none
 * @param cutOff whether the output cap ended it, in which case SQL in it may parse and still be wrong
 */
public record Completion(String text, Usage usage, boolean cutOff) {

    /** Whether the model said something, and said it to the end. */
    public boolean isWhole() {
        return !cutOff && !text.isEmpty();
    }
}
