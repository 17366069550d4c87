package dev.plainquery.sqlgen.planner.linking;

import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.sqlgen.planner.english.Unit;
import dev.plainquery.sqlgen.planner.linking.Item.Numeral;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds numbers: 1,200, $5k, three, 2 million, 5 minutes. */
final class NumberLinker {
    private static final Map<String, String> WORDS = DataFiles.pairs(NumberLinker.class, "numbers.txt");
    private static final Pattern PARTS = Pattern.compile("(-?)\\p{Sc}?([\\d,.]{1,40})([a-z]*)\\p{Sc}?");
    private static final Pattern CURRENCY = Pattern.compile("\\p{Sc}");
    private static final BigDecimal SMALLEST_FACTOR = BigDecimal.valueOf(100);

    private NumberLinker() {}

    static void link(Lattice lattice) {
        for (int start = 0; start < lattice.tokens().size(); start++) {
            Optional<BigDecimal> plain = number(lattice.tokens().get(start));
            if (plain.isEmpty()) {
                continue;
            }
            Optional<BigDecimal> factor =
                    named(lattice.word(start + 1)).filter(number -> number.compareTo(SMALLEST_FACTOR) >= 0);
            int end = start + (factor.isPresent() ? 2 : 1);
            BigDecimal number = plain.get().multiply(factor.orElse(BigDecimal.ONE));
            String text = lattice.text(start, end);
            String next = Words.singular(lattice.word(end));
            add(lattice, start, end, new Numeral(number, CURRENCY.matcher(text).find(), null, text));
            if ("money".equals(WORDS.get(next))) {
                add(lattice, start, end + 1, new Numeral(number, true, null, text));
            }
            Optional<Unit> unit = Unit.named(next);
            if (unit.isPresent()) {
                add(lattice, start, end + 1, new Numeral(number, false, unit.get(), lattice.text(start, end + 1)));
            }
        }
    }

    /** The number that a word stands for. */
    static Optional<BigDecimal> named(String word) {
        return Optional.ofNullable(WORDS.get(word))
                .filter(digits -> Character.isDigit(digits.charAt(0)))
                .map(BigDecimal::new);
    }

    private static Optional<BigDecimal> number(Token token) {
        Matcher parts = PARTS.matcher(token.word());
        if (token.kind() != Token.Kind.NUMBER || !parts.matches()) {
            return token.word().length() > 2 ? named(token.word()) : Optional.empty();
        }
        BigDecimal digits = new BigDecimal(parts.group(1) + parts.group(2).replace(",", ""));
        return Optional.of(digits.multiply(named(parts.group(3)).orElse(BigDecimal.ONE)));
    }

    private static void add(Lattice lattice, int start, int end, Numeral numeral) {
        lattice.add(start, end, Term.Kind.PLAIN, Sense.of(0, numeral));
    }
}
