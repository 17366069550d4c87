package dev.plainquery.sql.dialect;

/** Everything that differs between databases. Nothing outside a dialect's package asks which one it has. */
public interface Dialect {
    /** The API's {@code db_type}. */
    String type();

    /** As a person or a model knows it. */
    String displayName();

    Grammar grammar();

    Phrasing phrasing();

    Coaching coaching();

    Engine engine();

    DocumentSyntax documents();
}
