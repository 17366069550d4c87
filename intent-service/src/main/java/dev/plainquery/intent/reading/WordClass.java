package dev.plainquery.intent.reading;

import java.util.HashMap;
import java.util.Map;

/** The part that a word plays in telling messages apart. The words are listed in {@code word-classes.txt}. */
public enum WordClass {
    FUNCTION(false),
    /** "you", "help": the message is about Plainquery. */
    ASSISTANT(false),
    /** "our", "my": the message is about the sender's own affairs. */
    OWNER(false),
    /** "those", "it": it leans on an earlier message. */
    POINTING(false),
    /** "count", "average": the words of a query on any database. */
    ASKING(false),
    /** "many", "last", "month": common in queries, and in general questions too. */
    SCOPE(false),
    /** "name", "date": columns that nearly every database has. */
    GENERIC(false),
    /** "stuff", "details": stands where a subject should. */
    PLACEHOLDER(false),
    /** "table", "schema". */
    CATALOG(false),
    NUMBER(false),
    BUSINESS(true),
    /** "country", "city": a column of this name holds names that everybody knows. */
    PLACE(true),
    WORLD(true),
    FRIENDLY(true),
    INSULT(true),
    SLANG(true),
    WHIMSY(true),
    /** The function words of other languages. */
    FOREIGN(true),
    OTHER(true);

    private static final Map<String, WordClass> BY_WORD = new HashMap<>();

    static {
        Sections.forEachEntry(WordClass.class, "word-classes.txt", WordClass.class, "\\s+", BY_WORD::put);
    }

    private final boolean content;

    WordClass(boolean content) {
        this.content = content;
    }

    static WordClass of(String word, String stem) {
        return Character.isDigit(word.charAt(0))
                ? NUMBER
                : BY_WORD.getOrDefault(word, BY_WORD.getOrDefault(stem, OTHER));
    }

    /** Whether such a word says what a message is about. */
    public boolean isContent() {
        return content;
    }
}
