package dev.plainquery.intent.routing;

import dev.plainquery.catalog.access.View;
import dev.plainquery.events.query.Conversation;
import dev.plainquery.intent.evidence.Vocabularies;
import dev.plainquery.intent.evidence.Vocabulary;
import dev.plainquery.intent.reading.Kind;
import dev.plainquery.intent.reading.Message;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Decides where a message goes from its wording, the caller's catalog and the conversation, with no model. */
public final class Router {

    private final Examples examples = new Examples();
    private final Vocabularies vocabularies = new Vocabularies();

    /** @param storedValues the stored values that the text holds; asked for only when it may go to the web */
    public Routing route(String text, Conversation conversation, View view, Supplier<Set<String>> storedValues) {
        Vocabulary vocabulary = vocabularies.of(view);
        Message message = Message.of(text);
        Conversation.Clarification awaiting = conversation.awaiting();
        if (awaiting != null) {
            Optional<String> completed = new Clarifying(awaiting, vocabulary, examples).completedBy(message);
            if (completed.isPresent()) {
                return Routing.clearly(Kind.DATA, completed.get());
            }
        }
        return new Decision(message, examples.guess(message), conversation, view, vocabulary, storedValues).routing();
    }
}
