package dev.plainquery.catalog;

/** A column's type, as far as writing SQL for it matters. A domain has the type beneath it. */
public enum ValueType {
    INTEGER,
    DECIMAL,
    FLOAT,
    TEXT,
    ENUM,
    BOOLEAN,
    DATE,
    TIME,
    TIMESTAMP,
    TIMESTAMP_WITH_ZONE,
    INTERVAL,
    UUID,
    JSON,
    ARRAY,
    BINARY,
    OTHER;

    public boolean isNumber() {
        return this == INTEGER || this == DECIMAL || this == FLOAT;
    }

    public boolean hasDate() {
        return this == DATE || this == TIMESTAMP || this == TIMESTAMP_WITH_ZONE;
    }

    public boolean isTextual() {
        return this == TEXT || this == ENUM;
    }
}
