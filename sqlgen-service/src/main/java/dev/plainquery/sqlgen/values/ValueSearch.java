package dev.plainquery.sqlgen.values;

import dev.plainquery.events.requests.ValueLookup;
import dev.plainquery.sqlgen.values.Question.Fit;
import dev.plainquery.sqlgen.values.ValueMatch.Closeness;
import dev.plainquery.sqlgen.words.Token;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The search for one question's values. Nothing is ranked or cut until the caller's own values are known, so that what
 * comes back does not depend on rows that the caller may not read.
 */
final class ValueSearch {
    private static final int CANDIDATES_PER_WORD = 20;
    private static final int INEXACT_PER_PHRASE = 5;
    private static final int MOST_WORDS = 24;
    private static final int NEIGHBOURS = 2;

    private final ValueReader reader;
    private final SearchableColumns searchable;
    private final Question question;
    private final Map<String, List<Fit>> fitsByValue = new HashMap<>();

    private record Placed(Candidate candidate, Fit fit) {}

    ValueSearch(ValueReader reader, SearchableColumns searchable, String text) {
        this.reader = reader;
        this.searchable = searchable;
        this.question = new Question(text, searchable::isSchemaWord);
    }

    List<ValueMatch> run(Function<ValueLookup, ValueLookup.Found> lookup) {
        Probes probes = new Probes(searchable, question);
        try {
            Set<Candidate> candidates = reader.wholeValues(question.tokens(), searchable::isOpen);
            if (searchable.hasFiltered()) {
                reader.wholeValues(question.tokens(), searchable::isFiltered).forEach(probes::confirm);
            }
            probes.searchPartlyStored(placed(candidates)
                    .map(Placed::fit)
                    .filter(fit -> fit.closeness() == Closeness.EXACT)
                    .toList());
            for (int index : tellingWords()) {
                Token word = question.tokens().get(index);
                if (!reader.spellingsOf(word.stem()).isEmpty()) {
                    candidates.addAll(reader.bestHolding(
                            word.stem(), neighboursOf(index), searchable::isOpen, CANDIDATES_PER_WORD));
                    if (searchable.hasFiltered()) {
                        reader.forEachHolding(
                                word.stem(), searchable::isFiltered, found -> probes.confirmOrSearch(found, index));
                    }
                }
            }
            candidates.addAll(probes.ask(lookup));
            return chosen(placed(candidates).toList());
        } catch (IOException exception) {
            throw new UncheckedIOException(exception);
        }
    }

    private int[] tellingWords() {
        return IntStream.range(0, question.tokens().size())
                .filter(question::isTelling)
                .limit(MOST_WORDS)
                .toArray();
    }

    private List<String> neighboursOf(int index) {
        return IntStream.rangeClosed(
                        Math.max(0, index - NEIGHBOURS),
                        Math.min(question.tokens().size() - 1, index + NEIGHBOURS))
                .filter(other -> other != index)
                .mapToObj(question.tokens()::get)
                .filter(token -> !Token.isFunctionWord(token.folded()))
                .map(Token::stem)
                .toList();
    }

    private Stream<Placed> placed(Set<Candidate> candidates) {
        return candidates.stream()
                .flatMap(candidate -> fitsByValue.computeIfAbsent(candidate.value(), question::fits).stream()
                        .map(fit -> new Placed(candidate, fit)));
    }

    private List<ValueMatch> chosen(List<Placed> all) {
        Set<Fit> fits = all.stream().map(Placed::fit).collect(Collectors.toSet());
        Set<Fit> outdone = fits.stream()
                .filter(fit -> fits.stream().anyMatch(other -> outdoes(other, fit)))
                .collect(Collectors.toSet());
        Map<List<Integer>, Integer> inexactCounts = new HashMap<>();
        List<ValueMatch> matches = new ArrayList<>();
        for (Placed placed : ranked(withoutOtherPunctuation(all))) {
            Fit fit = placed.fit();
            boolean kept = fit.closeness() == Closeness.EXACT
                    || (!outdone.contains(fit)
                            && inexactCounts.merge(List.of(fit.start(), fit.end()), 1, Integer::sum)
                                    <= INEXACT_PER_PHRASE);
            if (kept) {
                ColumnName column = placed.candidate().column();
                matches.add(new ValueMatch(
                        column.table(),
                        column.column(),
                        placed.candidate().value(),
                        question.phrase(fit.start(), fit.end()),
                        fit.closeness(),
                        fit.score()));
            }
        }
        return matches.stream().distinct().toList();
    }

    /** A word is not a part of one name when it is in a longer one, nor a misspelling when it is a value as it stands. */
    private static boolean outdoes(Fit better, Fit worse) {
        return better.covers(worse)
                && (better.length() > worse.length()
                        ? better.score() >= worse.score()
                        : worse.closeness() == Closeness.TYPO
                                && better.closeness() != Closeness.TYPO
                                && better.score() > worse.score());
    }

    /** Of one column's values that differ in punctuation alone, the question may spell out which it means. */
    private Stream<Placed> withoutOtherPunctuation(List<Placed> all) {
        return all.stream()
                .collect(Collectors.groupingBy(
                        placed -> List.of(placed.candidate().column(), placed.fit())))
                .values()
                .stream()
                .flatMap(rivals -> {
                    if (rivals.size() == 1 || rivals.getFirst().fit().closeness() != Closeness.EXACT) {
                        return rivals.stream();
                    }
                    int longest =
                            rivals.stream().mapToInt(this::lengthSpelt).max().orElse(0);
                    return rivals.stream().filter(placed -> lengthSpelt(placed) == longest);
                });
    }

    private int lengthSpelt(Placed placed) {
        String value = placed.candidate().value().strip();
        return question.spells(value) ? value.length() : 0;
    }

    private static List<Placed> ranked(Stream<Placed> placed) {
        return placed.sorted(Comparator.comparingDouble(
                                (Placed one) -> -one.fit().score())
                        .thenComparingInt(one -> -one.fit().length())
                        .thenComparingInt(one -> one.fit().start())
                        .thenComparing(one -> one.candidate().column().table().name())
                        .thenComparing(one -> one.candidate().column().table().schema())
                        .thenComparing(one -> one.candidate().column().column())
                        .thenComparing(one -> one.candidate().value()))
                .toList();
    }
}
