package dev.plainquery.sqlgen.research;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.GlossaryEntry;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.sqlgen.joins.JoinPaths;
import dev.plainquery.sqlgen.search.SearchWords;
import dev.plainquery.sqlgen.values.ValueFinder;
import dev.plainquery.sqlgen.values.ValueMatch;
import dev.plainquery.sqlgen.words.Token;
import dev.plainquery.sqlgen.words.Tokens;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What one caller's questions are researched in. */
public record Library(ViewIndexes indexes, ValueFinder values) {
    private static final int LONGEST_JOIN_PATH = 4;
    private static final double LEAST_VALUE_SCORE = 0.25;
    private static final int LONGEST_PLAIN_NUMBER = 4;

    public Findings research(Focus focus) {
        Catalog catalog = indexes.catalog();
        List<GlossaryEntry> terms = indexes.glossary().usedIn(focus.question() + "\n" + focus.context());
        String context = focus.context()
                + terms.stream()
                        .map(term -> "\n" + term.meaning() + " " + Objects.toString(term.sql(), ""))
                        .collect(Collectors.joining());
        List<ValueMatch> matches = notableValues(focus.question());
        TableRanking ranking = new TableRanking(
                indexes,
                focus.question(),
                context,
                matches,
                Stream.concat(
                                focus.tables().stream().flatMap(name -> catalog.table(name).stream()),
                                terms.stream()
                                        .flatMap(term -> Stream.ofNullable(term.table()))
                                        .flatMap(label -> catalog.labelled(label).stream()))
                        .map(Table::name)
                        .toList());
        List<TableName> pointedAt = ranking.pointedAt();
        JoinPaths paths = new JoinPaths(catalog);
        JoinPaths.JoinTree tree = paths.connecting(pointedAt, LONGEST_JOIN_PATH);
        Set<TableName> needed = new LinkedHashSet<>(pointedAt);
        boolean bridged = needed.addAll(tree.tables());
        Set<TableName> listed = new HashSet<>(needed);
        return new Findings(
                needed.stream().flatMap(name -> catalog.table(name).stream()).toList(),
                Stream.concat(ranking.likeliest().stream(), indexes.largest().stream())
                        .filter(table -> listed.add(table.name()))
                        .toList(),
                tree.joins().stream()
                        .flatMap(join -> paths.alternativesTo(join).stream())
                        .toList(),
                bridged,
                matches,
                terms,
                Set.copyOf(SearchWords.of(focus.question() + "\n" + context)));
    }

    /**
     * The schema for a prompt: whole where it fits, else the needed tables, and likely ones while there is room.
     *
     * @param usualTokens what likely tables may fill
     * @param mostTokens what is never passed
     */
    public SchemaOffer schema(Findings findings, int usualTokens, int mostTokens) {
        int limit = Math.min(mostTokens, indexes.schemaTokens());
        return indexes.whole()
                .filter(whole -> whole.tokens() <= limit)
                .orElseGet(() ->
                        new SchemaChoice(indexes.tableText(), findings).within(Math.min(usualTokens, limit), limit));
    }

    private List<ValueMatch> notableValues(String question) {
        return values.findIn(question).stream()
                .filter(match -> match.score() >= LEAST_VALUE_SCORE && !isByChance(match, question))
                .toList();
    }

    /** "In" is a state only when written just so, and 1000 is a postal code only when the question speaks of one. */
    private static boolean isByChance(ValueMatch match, String question) {
        List<Token> words = Tokens.of(match.phrase());
        if (words.size() == 1 && words.getFirst().isNumber() && match.phrase().length() <= LONGEST_PLAIN_NUMBER) {
            return Collections.disjoint(Words.stems(match.column()), Words.stems(question));
        }
        return words.stream().map(Token::folded).allMatch(Token::isFunctionWord)
                && !(match.phrase().equals(match.value())
                        && Character.isUpperCase(match.phrase().charAt(0))
                        && !question.startsWith(match.phrase()));
    }
}
