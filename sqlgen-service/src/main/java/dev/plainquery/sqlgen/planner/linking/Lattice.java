package dev.plainquery.sqlgen.planner.linking;

import dev.plainquery.sqlgen.planner.search.Choices;
import dev.plainquery.sqlgen.planner.search.Choices.Option;
import dev.plainquery.sqlgen.planner.search.Rewording;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Every term that was found in a question. They overlap; a reading picks a row of them that covers each token once. */
public final class Lattice {
    private static final double SURE = 0.15;

    private final String question;
    private final List<Token> tokens;
    private final List<List<Term>> starting = new ArrayList<>();
    private double[] leastCostFrom = new double[0];

    Lattice(String question, List<Token> tokens) {
        this.question = question;
        this.tokens = tokens;
        tokens.forEach(token -> starting.add(new ArrayList<>()));
    }

    List<Token> tokens() {
        return tokens;
    }

    /** The folded word at a position; empty beyond either end. */
    String word(int position) {
        return position < 0 || position >= tokens.size()
                ? ""
                : tokens.get(position).word();
    }

    String text(int start, int end) {
        return question.substring(tokens.get(start).start(), tokens.get(end - 1).end());
    }

    Rewording reworded(int start, int end, String words) {
        return new Rewording(tokens.get(start).start(), tokens.get(end - 1).end(), words);
    }

    /** Takes from some tokens the meanings found so far, bar those of longer phrases that are sure. */
    void reserve(int start, int end) {
        starting.forEach(terms -> terms.removeIf(term -> {
            boolean longer = term.start() <= start && term.end() >= end && term.end() - term.start() > end - start;
            return term.start() < end && start < term.end() && !(longer && term.leastSenseCost() < SURE);
        }));
    }

    void add(int start, int end, Term.Kind kind, Sense sense) {
        // Plain senses stay apart, since nothing in a schema can help to choose among them.
        Optional<Term> known = kind == Term.Kind.PLAIN ? Optional.empty() : term(start, end, kind);
        if (known.isPresent()) {
            known.get().senses().add(sense);
        } else {
            starting.get(start).add(new Term(start, end, kind, new ArrayList<>(List.of(sense))));
        }
    }

    void remove(int start, Predicate<Term> unwanted) {
        starting.get(start).removeIf(unwanted);
    }

    Optional<Term> term(int start, int end, Term.Kind kind) {
        Term cheapest = null;
        for (Term term : starting(start)) {
            if (term.end() == end && term.kind() == kind && (cheapest == null || term.cost() < cheapest.cost())) {
                cheapest = term;
            }
        }
        return Optional.ofNullable(cheapest);
    }

    List<Term> starting(int position) {
        return position < 0 || position >= starting.size() ? List.of() : starting.get(position);
    }

    Stream<Term> terms() {
        return starting.stream().flatMap(List::stream);
    }

    /** Whether exactly these tokens are a term of this kind that leaves little doubt. */
    boolean isSurely(int start, int end, Term.Kind kind) {
        return term(start, end, kind)
                .filter(term -> term.leastSenseCost() < SURE)
                .isPresent();
    }

    boolean covers(int position) {
        return terms().anyMatch(term -> term.start() <= position && position < term.end());
    }

    /** The runs of words that no row of terms can get past, as typed. */
    public List<String> unknownWords() {
        int size = tokens.size();
        int[] skipped = new int[size + 1];
        int[] next = new int[size + 1];
        for (int start = size - 1; start >= 0; start--) {
            skipped[start] = skipped[start + 1] + 1;
            next[start] = -1;
            for (Term term : starting(start)) {
                if (skipped[term.end()] < skipped[start]) {
                    skipped[start] = skipped[term.end()];
                    next[start] = term.end();
                }
            }
        }
        List<String> unknown = new ArrayList<>();
        int position = 0;
        while (position < size) {
            int end = position;
            while (end < size && next[end] < 0) {
                end++;
            }
            if (end > position) {
                unknown.add(text(position, end));
            }
            position = end > position ? end : next[position];
        }
        return unknown;
    }

    /** To be called once every term is in. */
    void close() {
        leastCostFrom = new double[tokens.size() + 1];
        for (int start = tokens.size() - 1; start >= 0; start--) {
            leastCostFrom[start] = Double.POSITIVE_INFINITY;
            for (Term term : starting(start)) {
                leastCostFrom[start] = Math.min(leastCostFrom[start], term.cost() + leastCostFrom[term.end()]);
            }
        }
    }

    /** A row of terms, without those that mean nothing. Each costs what it adds to the cheapest way to the end. */
    List<Term> segment(Choices choices) {
        List<Term> row = new ArrayList<>();
        int position = 0;
        while (position < tokens.size()) {
            List<Option<Term>> options = new ArrayList<>();
            for (Term term : starting(position)) {
                if (Double.isFinite(leastCostFrom[term.end()])) {
                    options.add(new Option<>(term, term.cost() + leastCostFrom[term.end()] - leastCostFrom[position]));
                }
            }
            Term term = choices.pick(options, "Some words were not understood.");
            if (!term.isEmpty()) {
                row.add(term);
            }
            position = term.end();
        }
        return row;
    }
}
