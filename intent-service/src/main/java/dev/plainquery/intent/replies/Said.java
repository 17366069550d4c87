package dev.plainquery.intent.replies;

import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Reply;
import dev.plainquery.events.query.Usage;
import dev.plainquery.model.Completion;
import dev.plainquery.model.Model;
import dev.plainquery.model.Prompt;
import java.util.Optional;

/** A reply, and what the model spent on it. */
public record Said(Reply reply, Usage usage) {

    public static Said freely(String text) {
        return new Said(Reply.of(text), Usage.NONE);
    }

    /** Empty when there is no model or it fails, for a reply that can be given some other way. */
    public static Optional<Said> byModel(Optional<Model> chat, Prompt prompt, Query query) {
        try {
            return chat.map(model -> model.complete(prompt, query.deadline()))
                    .filter(Completion::isWhole)
                    .map(completion -> new Said(Reply.of(completion.text()), completion.usage()));
        } catch (FailureException unavailable) {
            return Optional.empty();
        }
    }
}
