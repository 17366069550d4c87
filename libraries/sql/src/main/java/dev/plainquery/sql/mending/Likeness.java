package dev.plainquery.sql.mending;

import dev.plainquery.catalog.words.Words;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The ways in which a written name can stand for a real one, surest first. */
enum Likeness {
    /** {@code BikeHire} for {@code "BikeHire"}, where {@code "bikeHire"} exists too. */
    AS_TYPED,
    CASE,
    /** {@code legal_name} for {@code legalName}. */
    SPACING,
    /** {@code Categories} for {@code Category}. */
    NUMBER,
    /** {@code store_name} for {@code name} in {@code store}. Not the reverse: a bare {@code id} could be any key. */
    OWNER,
    /** One slip of the fingers in a long name. */
    TYPO;

    private static final int SHORTEST_MISTYPED_WORD = 6;
    private static final int LONGEST_NAME = 128;

    /** A name in the forms that are compared. */
    record Spelling(String text, List<String> words, String squeezed, String singular) {
        static Spelling of(String text) {
            List<String> words = Words.split(text.length() > LONGEST_NAME ? "" : text);
            String singular = words.stream().map(Words::singular).collect(Collectors.joining());
            return new Spelling(text, words, String.join("", words) + signs(text), singular + signs(text));
        }

        /** {@code margin%} is not {@code margin}. */
        private static String signs(String text) {
            return text.replaceAll("[\\p{L}\\p{M}\\p{N}\\s_.-]", "");
        }
    }

    /** @param owner the name of the table that a column belongs to; empty for anything else */
    record Candidate<T>(T value, Spelling name, String owner) {
        static <T> Candidate<T> of(T value, String name, String owner) {
            return new Candidate<>(value, Spelling.of(name), Spelling.of(owner).singular());
        }
    }

    /** All the candidates of the surest likeness that any has, if that is no looser than the limit. */
    static <T> List<T> best(String written, List<Candidate<T>> candidates, Likeness loosest) {
        Spelling spelling = Spelling.of(written);
        for (Likeness likeness : EnumSet.range(AS_TYPED, spelling.words().isEmpty() ? CASE : loosest)) {
            List<T> found = candidates.stream()
                    .filter(candidate -> likeness.holds(spelling, candidate))
                    .map(Candidate::value)
                    .toList();
            if (!found.isEmpty()) {
                return found;
            }
        }
        return List.of();
    }

    static <T> Optional<T> only(List<T> found) {
        return found.size() == 1 ? Optional.of(found.getFirst()) : Optional.empty();
    }

    private boolean holds(Spelling written, Candidate<?> candidate) {
        Spelling real = candidate.name();
        return switch (this) {
            case AS_TYPED -> written.text().equals(real.text());
            case CASE -> written.text().equalsIgnoreCase(real.text());
            case SPACING ->
                written.squeezed().equals(real.squeezed()) && numbers(written).equals(numbers(real));
            case NUMBER ->
                (written.singular().equals(real.singular())
                                || Words.singular(written.squeezed()).equals(Words.singular(real.squeezed())))
                        && numbers(written).equals(numbers(real));
            case OWNER -> written.singular().equals(candidate.owner() + real.singular());
            case TYPO -> isTypo(written, real);
        };
    }

    private static List<String> numbers(Spelling name) {
        return name.words().stream()
                .filter(word -> Character.isDigit(word.charAt(0)))
                .toList();
    }

    /**
     * Models invent real words more often than they mistype, so only slips that seldom give another word count: swapped
     * neighbours, and a vowel or a doubled letter inside a long word. {@code county} is not {@code country}, nor
     * {@code employer} {@code employee}, nor {@code q2_total} {@code q1_total}.
     */
    private static boolean isTypo(Spelling written, Spelling real) {
        if (written.words().size() != real.words().size() || !numbers(written).equals(numbers(real))) {
            return false;
        }
        int[] differing = IntStream.range(0, real.words().size())
                .filter(position ->
                        !written.words().get(position).equals(real.words().get(position)))
                .toArray();
        if (differing.length != 1) {
            return false;
        }
        String typed = written.words().get(differing[0]);
        String meant = real.words().get(differing[0]);
        if (meant.length() < SHORTEST_MISTYPED_WORD
                || typed.charAt(0) != meant.charAt(0)
                || Words.editDistance(typed, meant) != 1) {
            return false;
        }
        boolean swapped = Arrays.equals(
                typed.chars().sorted().toArray(), meant.chars().sorted().toArray());
        return swapped || skeleton(typed).equals(skeleton(meant));
    }

    /** Without inner vowels and doubled letters. */
    private static String skeleton(String word) {
        return word.replaceAll("(?<=.)[aeiou](?=.)", "").replaceAll("(.)\\1", "$1");
    }
}
