package dev.plainquery.sql.parser;

import java.util.Locale;
import java.util.Set;

/**
 * @param text a word in upper case; anything quoted without its quotes and escapes
 * @param start the offset of its first character in the SQL
 */
public record Token(Kind kind, String text, int start, int end) {
    public enum Kind {
        WORD,
        QUOTED_NAME,
        /** A name in the quotes of another database. */
        FOREIGN_NAME,
        TEXT,
        BITS,
        HEX,
        NUMBER,
        OPERATOR,
        PUNCTUATION,
        END
    }

    /** Whether this is that keyword, operator or mark, and not a string or quoted name that reads the same. */
    public boolean is(String symbol) {
        return text.equals(symbol) && (kind == Kind.WORD || kind == Kind.OPERATOR || kind == Kind.PUNCTUATION);
    }

    boolean isAny(Set<String> symbols) {
        return symbols.contains(text) && is(text);
    }

    boolean isName() {
        return kind == Kind.WORD || kind == Kind.QUOTED_NAME || kind == Kind.FOREIGN_NAME;
    }

    String lowerCase() {
        return text.toLowerCase(Locale.ROOT);
    }
}
