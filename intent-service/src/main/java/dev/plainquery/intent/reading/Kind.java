package dev.plainquery.intent.reading;

import dev.plainquery.events.query.Intent;

/** What a message is, finely enough to choose a reply. */
public enum Kind {
    GREETING(Intent.CASUAL_CHAT),
    WELLBEING(Intent.CASUAL_CHAT),
    THANKS(Intent.CASUAL_CHAT),
    ACKNOWLEDGEMENT(Intent.CASUAL_CHAT),
    FAREWELL(Intent.CASUAL_CHAT),
    IDENTITY(Intent.CASUAL_CHAT),
    HELP(Intent.CASUAL_CHAT),
    /** Asks what data there is. */
    OVERVIEW(Intent.CASUAL_CHAT),
    /** Asks what a term of the glossary means. */
    DEFINITION(Intent.CASUAL_CHAT),
    /** Any other small talk. */
    CHATTER(Intent.CASUAL_CHAT),
    CHANGE_REQUEST(Intent.CASUAL_CHAT),
    KNOWLEDGE(Intent.GENERAL_KNOWLEDGE),
    NONSENSE(Intent.SARCASTIC_RESPONSE),
    VAGUE(Intent.AMBIGUOUS),
    DATA(Intent.SQL_QUERY);

    private final Intent intent;

    Kind(Intent intent) {
        this.intent = intent;
    }

    public Intent intent() {
        return intent;
    }

    /** Whether it asks for no information from the database or the world. */
    public boolean isTalk() {
        return intent == Intent.CASUAL_CHAT || intent == Intent.SARCASTIC_RESPONSE;
    }

    public boolean wantsData() {
        return this == DATA || this == VAGUE;
    }
}
