package dev.plainquery.sql.dialect;

import dev.plainquery.catalog.words.DataFiles;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * A database's words, read from the data files beside its grammar. Each file says what it holds. Words are in lower
 * case, and operators in upper case.
 */
public record Vocabulary(
        Set<String> reservedWords,
        Map<String, Precedence> operators,
        Map<String, CallForm> callForms,
        Set<String> systemValues,
        Set<String> harmlessFunctions,
        Set<String> aggregates,
        Map<String, List<String>> functionColumns,
        Map<String, String> foreignFunctions,
        Set<String> harmlessTypes,
        Set<String> refusedTypes) {

    public static Vocabulary beside(Class<? extends Grammar> grammar) {
        Map<String, Precedence> operators = new HashMap<>();
        pairs(grammar, "operators.txt", Vocabulary::words)
                .forEach((level, symbols) ->
                        symbols.forEach(symbol -> operators.put(symbol, Precedence.valueOf(level))));
        return new Vocabulary(
                DataFiles.words(grammar, "reserved-words.txt"),
                Map.copyOf(operators),
                pairs(grammar, "call-forms.txt", CallForm::parse),
                DataFiles.words(grammar, "system-values.txt"),
                DataFiles.words(grammar, "harmless-functions.txt"),
                DataFiles.words(grammar, "aggregates.txt"),
                pairs(grammar, "function-columns.txt", Vocabulary::words),
                DataFiles.pairs(grammar, "foreign-functions.txt"),
                Set.copyOf(DataFiles.lines(grammar, "harmless-types.txt").stream()
                        .flatMap(line -> Arrays.stream(line.split(", *")))
                        .toList()),
                DataFiles.words(grammar, "refused-types.txt"));
    }

    private static <T> Map<String, T> pairs(Class<?> grammar, String file, Function<String, T> reader) {
        return DataFiles.pairs(grammar, file).entrySet().stream()
                .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, entry -> reader.apply(entry.getValue())));
    }

    private static List<String> words(String line) {
        return List.of(line.split(" +"));
    }

    /** Of a binary operator, whether or not it is known. */
    public Precedence precedence(String operator) {
        return switch (operator) {
            case "IS DISTINCT FROM", "IS NOT DISTINCT FROM" -> Precedence.IS;
            case "OVERLAPS" -> Precedence.PATTERN;
            case "AT TIME ZONE" -> Precedence.TIME_ZONE;
            default -> operators.getOrDefault(operator, Precedence.OTHER);
        };
    }
}
