package dev.plainquery.intent.reading;

import dev.plainquery.catalog.words.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * @param text in lower case, without accents
 * @param capitalised whether it was typed with a capital, other than as the first word
 */
public record Word(String text, String stem, WordClass wordClass, boolean capitalised) {

    private static final Pattern RUN = Pattern.compile("[\\p{L}\\p{M}\\p{N}]+");

    public static List<Word> allIn(String typed) {
        List<Word> words = new ArrayList<>();
        for (Matcher run = RUN.matcher(typed); run.find(); ) {
            boolean capitalised = !words.isEmpty() && Character.isUpperCase(typed.codePointAt(run.start()));
            // In capitals it is the country, not the sender's business.
            boolean country = run.group().equals("US");
            for (String text : Words.split(run.group())) {
                if (!text.isEmpty()) {
                    String stem = Words.singular(text);
                    words.add(new Word(text, stem, country ? WordClass.OTHER : WordClass.of(text, stem), capitalised));
                }
            }
        }
        return words;
    }

    public static String join(List<Word> words) {
        return words.stream().map(Word::text).collect(Collectors.joining(" "));
    }

    public boolean isPlural() {
        return !stem.equals(text);
    }

    public boolean isContent() {
        return wordClass.isContent();
    }
}
