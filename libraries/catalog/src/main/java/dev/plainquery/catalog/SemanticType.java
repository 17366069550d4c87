package dev.plainquery.catalog;

/** What a column is for, judged from its name, type and data. */
public enum SemanticType {
    IDENTIFIER,
    /** The name of a thing: a customer, a product. */
    ENTITY,
    CATEGORY,
    /** A number that can be added up. */
    AMOUNT,
    /** A number whose sum means nothing: a rate, a year, a coordinate. */
    NUMBER,
    DATE,
    FLAG,
    TEXT,
    /** A secret or personal value, which is never indexed or sampled. */
    SENSITIVE,
    OTHER
}
