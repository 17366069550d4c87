package dev.plainquery.events.query;

public enum Effort {
    QUICK,
    THOROUGH
}
