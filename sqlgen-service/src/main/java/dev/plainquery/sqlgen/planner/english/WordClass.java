package dev.plainquery.sqlgen.planner.english;

import dev.plainquery.catalog.words.DataFiles;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What a word in the name of a table or a column says about it. The words are in {@code word-classes.txt}. */
public enum WordClass {
    /** People leave it out when they speak. */
    SILENT,
    /** It ends a name, and is often run together with the word before. */
    ENDING,
    /** A short word that does occur in run-together names, where "age" or "man" may only end another word. */
    JOINABLE,
    IDENTIFIER,
    /** So many tables have such a column that the word alone points at none of them. */
    GENERIC,
    NAME,
    GIVEN_NAME,
    FAMILY_NAME,
    /** What a thing is known by when it has no name. */
    REFERENCE,
    KIND,
    COUNT,
    YEAR,
    DATE,
    /** The date on which a row came to be. */
    BEGINNING,
    /** A date that is never the one meant unless it is named. */
    SIDE_DATE,
    MONEY,
    PRICE,
    /** Other numbers that people add up without saying so. */
    SUMMED,
    QUANTITY,
    DISCOUNT,
    RATING,
    /** A number whose sum means nothing. */
    LEVEL,
    FLAG,
    AGE,
    STOCK,
    PLACE,
    REVENUE,
    PARTICIPLE,
    CALENDAR,
    EVERYTHING,
    ANYBODY,
    PERSON,
    SEX,
    SALE,
    /** A thing that is an amount of money, so that its total is no count. */
    PAYMENT,
    /** A word that a table's name adds to its parent's when it holds the parent's lines. */
    LINE;

    private static final Map<WordClass, List<String>> WORDS = read();

    /** @param word in the singular */
    public boolean has(String word) {
        return words().contains(word);
    }

    /** The most typical first. */
    public List<String> words() {
        return Objects.requireNonNull(WORDS.get(this));
    }

    private static Map<WordClass, List<String>> read() {
        Map<WordClass, List<String>> words = new EnumMap<>(WordClass.class);
        DataFiles.pairs(WordClass.class, "word-classes.txt")
                .forEach((name, list) -> words.put(valueOf(name), List.of(list.split(" "))));
        return words;
    }
}
