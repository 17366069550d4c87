package dev.plainquery.executor.reports;

import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.catalog.words.Words;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The numbers that some material holds, against which a model's prose is checked. */
final class SupportedNumbers {
    private static final Map<String, String> SPELT = DataFiles.pairs(SupportedNumbers.class, "number-words.txt");
    private static final Map<String, String> SCALES = DataFiles.pairs(SupportedNumbers.class, "scale-words.txt");
    private static final Set<String> ARITHMETIC = DataFiles.words(SupportedNumbers.class, "arithmetic-words.txt");
    private static final Pattern NUMBER = Pattern.compile(
            "(?<sign>(?<![\\p{L}\\p{N}])[-−]\\p{Sc}?)?(?<digits>\\d{1,3}(?:,\\d{3})+(?!\\d)(?:\\.\\d+)?|\\d+(?:\\.\\d+)?)"
                    + "(?:\\s?(?<scale>" + String.join("|", SCALES.keySet()) + ")\\b)?",
            Pattern.CASE_INSENSITIVE);

    private final Set<BigDecimal> numbers = new TreeSet<>();
    private final Set<String> words;

    /** @param material all that the model was shown */
    SupportedNumbers(String material) {
        NUMBER.matcher(material).results().map(SupportedNumbers::valueOf).forEach(numbers::add);
        words = new HashSet<>(Words.split(material));
    }

    /** Whether each number in the prose is one of the material's, as it stands or rightly rounded. */
    boolean support(String prose) {
        return NUMBER.matcher(prose).results().map(SupportedNumbers::valueOf).allMatch(this::holds)
                && Words.split(NUMBER.matcher(prose).replaceAll(" ")).stream().allMatch(this::allows);
    }

    private boolean allows(String word) {
        String spelt = SPELT.get(word);
        return words.contains(word)
                || (spelt == null
                        ? !ARITHMETIC.contains(word) && !Character.isDigit(word.charAt(0))
                        : numbers.contains(new BigDecimal(spelt)));
    }

    /** A single digit is too coarse to pass for a rounding: "1 million" is not 1,400,000. */
    private boolean holds(BigDecimal stated) {
        return numbers.contains(stated)
                || (stated.precision() > 1
                        && numbers.stream()
                                .anyMatch(number -> number.setScale(stated.scale(), RoundingMode.HALF_UP)
                                                .compareTo(stated)
                                        == 0));
    }

    private static BigDecimal valueOf(MatchResult match) {
        BigDecimal value = new BigDecimal(match.group("digits").replace(",", ""));
        String scale = match.group("scale");
        if (scale != null) {
            value = value.scaleByPowerOfTen(Integer.parseInt(SCALES.get(scale.toLowerCase(Locale.ROOT))));
        }
        return match.group("sign") == null ? value : value.negate();
    }
}
