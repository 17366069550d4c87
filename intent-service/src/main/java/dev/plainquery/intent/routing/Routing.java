package dev.plainquery.intent.routing;

import dev.plainquery.events.query.Intent;
import dev.plainquery.intent.reading.Kind;

/**
 * Where a message goes, as far as can be told with no model.
 *
 * @param question what goes on: the message, or the earlier question that it completes
 * @param clear false when a chat model, if there is one, should decide instead
 * @param mayBeGeneral false when the message stays off the web whatever a model says
 */
public record Routing(Kind kind, String question, boolean clear, boolean mayBeGeneral) {

    static Routing clearly(Kind kind, String question) {
        return new Routing(kind, question, true, kind == Kind.KNOWLEDGE);
    }

    /** The kind to act on, once a model has judged an unclear message. */
    public Kind judgedAs(Intent intent) {
        return switch (intent) {
            case SQL_QUERY -> Kind.DATA;
            case AMBIGUOUS -> Kind.VAGUE;
            case SARCASTIC_RESPONSE -> Kind.NONSENSE;
            case CASUAL_CHAT -> kind.intent() == Intent.CASUAL_CHAT ? kind : Kind.CHATTER;
            case GENERAL_KNOWLEDGE -> mayBeGeneral ? Kind.KNOWLEDGE : Kind.VAGUE;
        };
    }
}
