package dev.plainquery.events.query;

public enum Intent {
    SQL_QUERY,
    CASUAL_CHAT,
    GENERAL_KNOWLEDGE,
    SARCASTIC_RESPONSE,
    AMBIGUOUS
}
