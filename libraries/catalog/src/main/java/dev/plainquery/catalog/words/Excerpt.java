package dev.plainquery.catalog.words;

/** Shortens a text for a reader. */
public final class Excerpt {
    private Excerpt() {}

    /** The text, or its start and an ellipsis. It is never cut inside a character. */
    public static String of(String text, int mostCharacters) {
        if (text.length() <= mostCharacters) {
            return text;
        }
        int end = Character.isHighSurrogate(text.charAt(mostCharacters - 1)) ? mostCharacters - 1 : mostCharacters;
        return text.substring(0, end) + "…";
    }
}
