package dev.plainquery.sqlgen.planner.grammar;

import dev.plainquery.sqlgen.planner.linking.Item;
import dev.plainquery.sqlgen.planner.linking.Symbol;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Replaces a run of items by what they mean together.
 *
 * <p>A pattern is a regular expression over {@link Symbol}s. {@code name:} labels the symbol or bracket after it, and
 * a lower-case word stands for one of a set of symbols.
 *
 * @param example a phrase that it matches, for the reader only
 */
record Rule(String example, Pattern pattern, Action action) {
    private static final Pattern PIECE = Pattern.compile("(?:([a-z]+):)?(\\(|[A-Za-z_]+)|\\s+");
    private static final Map<Symbol, Character> LETTERS = letters();
    private static final Map<String, String> SETS = Map.of(
            "attribute", "AMOUNT DATE TEXT KEY FLAG",
            "reduction", "SUM AVG MIN MAX",
            "preposition", "OF FOR IN FROM TO BY AS",
            "link", "OF FOR IN FROM TO BY AS IS HAVE VERB HAPPEN A THAT THEIR THEM ONLY",
            "copula", "IS THAT OF AS A HAVE HAPPEN ONLY");

    interface Action {
        /** The items that replace the match; null where the rule does not hold after all. */
        @Nullable
        List<Item> apply(Clause clause);
    }

    Rule(String example, String pattern, Action action) {
        this(example, Pattern.compile(PIECE.matcher(pattern).replaceAll(Rule::translate)), action);
    }

    static String encode(List<Item> items) {
        StringBuilder text = new StringBuilder();
        items.forEach(item -> text.append(letter(item.symbol())));
        return text.toString();
    }

    /** Rewrites the first run that the rule holds for, and says whether there was one. */
    boolean applyOnce(List<Item> items, String encoded, Context context) {
        Matcher match = pattern.matcher(encoded);
        for (int from = 0; from < items.size() && match.find(from); from = match.start() + 1) {
            List<Item> replacement = action.apply(new Clause(List.copyOf(items), match, context));
            if (replacement != null) {
                items.subList(match.start(), match.end()).clear();
                items.addAll(match.start(), replacement);
                return true;
            }
        }
        return false;
    }

    private static String translate(MatchResult piece) {
        String label = piece.group(1);
        String body = piece.group(2);
        if (body == null) {
            return "";
        }
        if (body.equals("(")) {
            return label == null ? "(" : "(?<" + label + ">";
        }
        String symbols = Arrays.stream(SETS.getOrDefault(body, body).split(" "))
                .map(symbol -> String.valueOf(letter(Symbol.valueOf(symbol))))
                .collect(Collectors.joining("", "[", "]"));
        return label == null ? symbols : "(?<" + label + ">" + symbols + ")";
    }

    private static char letter(Symbol symbol) {
        return LETTERS.getOrDefault(symbol, '?');
    }

    private static Map<Symbol, Character> letters() {
        Map<Symbol, Character> letters = new EnumMap<>(Symbol.class);
        for (Symbol symbol : Symbol.values()) {
            letters.put(symbol, (char) ('\u00a1' + letters.size()));
        }
        return letters;
    }
}
