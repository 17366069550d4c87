package dev.plainquery.sql.dialect;

/** How a database reads and writes SQL text, and which of its functions are harmless. */
public interface Grammar {
    /** A name as it must be typed: quoted only where it has to be. */
    String identifier(String name);

    /** A string literal that holds exactly this text. */
    String textLiteral(String text);
}
