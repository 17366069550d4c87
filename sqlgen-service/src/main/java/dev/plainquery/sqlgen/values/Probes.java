package dev.plainquery.sqlgen.values;

import dev.plainquery.catalog.SemanticType;
import dev.plainquery.events.requests.ValueLookup;
import dev.plainquery.events.requests.ValueLookup.Probe;
import dev.plainquery.sqlgen.values.Question.Fit;
import dev.plainquery.sqlgen.values.SearchableColumns.PartlyStored;
import dev.plainquery.sqlgen.words.Token;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Gathers what only the database can say about a question's values, to ask it in one call. */
final class Probes {
    private static final int MOST_PROBES = 40;
    private static final int MOST_TEXTS = 100;
    private static final int MOST_PARTLY_STORED = 4;
    private static final int MOST_NAMES = 3;

    private final SearchableColumns searchable;
    private final Question question;
    private final Map<ColumnName, Set<String>> toConfirm = new LinkedHashMap<>();
    private final Map<ColumnName, Set<String>> toSearch = new LinkedHashMap<>();

    Probes(SearchableColumns searchable, Question question) {
        this.searchable = searchable;
        this.question = question;
    }

    void confirm(Candidate candidate) {
        textsOf(toConfirm, candidate.column()).add(candidate.value());
    }

    /** Where other tenants' values would crowd out the caller's, the database is searched for the word instead. */
    void confirmOrSearch(Candidate candidate, int wordIndex) {
        if (textsOf(toConfirm, candidate.column()).size() < MOST_TEXTS) {
            confirm(candidate);
        } else {
            textsOf(toSearch, candidate.column()).add(question.phrase(wordIndex, wordIndex + 1));
        }
    }

    /**
     * Looks for the names that no stored value accounts for. A search reads a large table, so a word that is not marked
     * as a name is looked for only in the tables that the question mentions, and not in their free text.
     */
    void searchPartlyStored(List<Fit> exact) {
        if (searchable.partlyStored().isEmpty()) {
            return;
        }
        Set<String> stems = question.tokens().stream().map(Token::stem).collect(Collectors.toSet());
        Predicate<PartlyStored> mentioned =
                column -> column.tableWords().stream().anyMatch(stems::contains);
        for (Fit name : unexplainedNames(exact)) {
            boolean marked =
                    question.tokens().subList(name.start(), name.end()).stream().anyMatch(Token::marked);
            searchable.partlyStored().stream()
                    .filter(column -> marked
                            ? mentioned.test(column) || column.namesThings()
                            : mentioned.test(column) && column.type() != SemanticType.TEXT)
                    .sorted(Comparator.comparing((PartlyStored column) -> !mentioned.test(column))
                            .thenComparing(column -> !column.namesThings()))
                    .limit(MOST_PARTLY_STORED)
                    .forEach(column -> textsOf(toSearch, column.name()).add(question.phrase(name.start(), name.end())));
        }
    }

    List<Candidate> ask(Function<ValueLookup, ValueLookup.Found> lookup) {
        List<ColumnName> columns = new ArrayList<>();
        List<Probe> probes = new ArrayList<>();
        for (boolean exact : List.of(true, false)) {
            (exact ? toConfirm : toSearch)
                    .entrySet().stream().limit(MOST_PROBES / 2).forEach(entry -> {
                        ColumnName column = entry.getKey();
                        columns.add(column);
                        probes.add(new Probe(
                                searchable.label(column.table()),
                                column.column(),
                                List.copyOf(entry.getValue()),
                                exact));
                    });
        }
        if (probes.isEmpty()) {
            return List.of();
        }
        List<List<String>> found = lookup.apply(new ValueLookup(probes)).values();
        return IntStream.range(0, found.size())
                .boxed()
                .flatMap(index -> found.get(index).stream().map(value -> new Candidate(columns.get(index), value)))
                .toList();
    }

    /** Runs of telling words that are all marked, or all not. */
    private List<Fit> unexplainedNames(List<Fit> exact) {
        List<Token> tokens = question.tokens();
        List<Fit> names = new ArrayList<>();
        int start = 0;
        while (start < tokens.size()) {
            int end = start + 1;
            if (question.isTelling(start)) {
                while (end < tokens.size() && continuesName(start, end)) {
                    end++;
                }
                Fit name = new Fit(
                        start,
                        end,
                        ValueMatch.Closeness.PARTIAL,
                        tokens.get(start).marked() ? 1 : 0);
                if (exact.stream().noneMatch(fit -> fit.covers(name))) {
                    names.add(name);
                }
            }
            start = end;
        }
        return names.stream()
                .sorted(Comparator.comparingDouble(Fit::score).reversed())
                .limit(MOST_NAMES)
                .toList();
    }

    private boolean continuesName(int start, int next) {
        Token token = question.tokens().get(next);
        return token.isNumber()
                || (question.isTelling(next)
                        && token.marked() == question.tokens().get(start).marked());
    }

    private static Set<String> textsOf(Map<ColumnName, Set<String>> byColumn, ColumnName column) {
        return byColumn.computeIfAbsent(column, name -> new LinkedHashSet<>());
    }
}
