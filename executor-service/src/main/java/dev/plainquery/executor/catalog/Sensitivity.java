package dev.plainquery.executor.catalog;

import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.catalog.words.Words;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Recognises secret and personal data, by a column's name and by the look of a value. */
public final class Sensitivity {
    private static final List<String> TEXT_NAMES = DataFiles.lines(Sensitivity.class, "sensitive-texts.txt");
    private static final List<String> NUMBER_NAMES = DataFiles.lines(Sensitivity.class, "sensitive-numbers.txt");
    private static final Set<String> HARMLESS_ENDINGS = DataFiles.words(Sensitivity.class, "harmless-endings.txt");
    private static final Pattern LOOKS =
            Pattern.compile(String.join("|", DataFiles.lines(Sensitivity.class, "sensitive-looks.txt")));
    private static final Pattern CARD = Pattern.compile("(?<![\\d.])[2-6]\\d{3}(?:[ -]?\\d){10,15}(?!\\d)");

    /** No secret or address is shorter. */
    private static final int SHORTEST = 6;

    private Sensitivity() {}

    public static boolean byName(String name, ValueType type) {
        List<String> words = Words.stems(name).stream()
                .filter(word -> !Character.isDigit(word.charAt(0)))
                .toList();
        if (words.isEmpty() || HARMLESS_ENDINGS.contains(words.getLast())) {
            return false;
        }
        String spaced = " " + String.join(" ", words) + " ";
        return switch (type) {
            // A number is the secret only if the name ends in it: phone, and not phone_calls.
            case INTEGER, DECIMAL, FLOAT -> NUMBER_NAMES.stream().anyMatch(phrase -> spaced.endsWith(pattern(phrase)));
            case TEXT, UUID, JSON, ARRAY, BINARY, OTHER ->
                Stream.concat(TEXT_NAMES.stream(), NUMBER_NAMES.stream())
                        .anyMatch(phrase -> spaced.contains(pattern(phrase)));
            case ENUM, BOOLEAN, DATE, TIME, TIMESTAMP, TIMESTAMP_WITH_ZONE, INTERVAL -> false;
        };
    }

    private static String pattern(String phrase) {
        return (" " + phrase + " ").replace(" *", "").replace("* ", "");
    }

    /** Whether the text is, or holds, an e-mail address, a phone, card or account number, a hash or a token. */
    public static boolean byLook(String text) {
        return text.length() >= SHORTEST
                && text.chars().anyMatch(character -> character == '@' || Character.isDigit(character))
                && (LOOKS.matcher(text).find()
                        || CARD.matcher(text).results().anyMatch(card -> hasCheckDigit(card.group())));
    }

    /** Luhn's check, which every card number passes and nine in ten other numbers fail. */
    private static boolean hasCheckDigit(String number) {
        int[] digits = number.chars()
                .filter(Character::isDigit)
                .map(digit -> digit - '0')
                .toArray();
        int sum = 0;
        for (int place = 0; place < digits.length; place++) {
            int digit = digits[digits.length - 1 - place] * (place % 2 + 1);
            sum += digit / 10 + digit % 10;
        }
        return sum % 10 == 0;
    }
}
