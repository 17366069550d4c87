package dev.plainquery.sqlgen.planner.linking;

import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.sqlgen.planner.english.Thesaurus;
import dev.plainquery.sqlgen.planner.english.WordClass;
import dev.plainquery.sqlgen.planner.linking.Item.Entity;
import dev.plainquery.sqlgen.planner.linking.Item.Filter;
import dev.plainquery.sqlgen.planner.linking.Item.Form;
import dev.plainquery.sqlgen.planner.linking.Item.Value;
import dev.plainquery.sqlgen.planner.plan.Condition.Matches;
import dev.plainquery.sqlgen.planner.plan.Currencies;
import dev.plainquery.sqlgen.planner.plan.Expression.Field;
import dev.plainquery.sqlgen.planner.schema.ColumnGuide;
import dev.plainquery.sqlgen.planner.schema.Neighbourhood;
import dev.plainquery.sqlgen.planner.schema.Schema;
import dev.plainquery.sqlgen.planner.schema.TableGuide;
import dev.plainquery.sqlgen.values.ValueFinder;
import dev.plainquery.sqlgen.values.ValueMatch;
import dev.plainquery.sqlgen.values.ValueMatch.Closeness;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the stored values that a question names, as typed or by another spelling. */
final class ValueLinker {
    private static final int LONGEST_VALUE = 14;
    private static final long MANY_ROWS = 200;
    private static final double OTHER_FORM = 0.2;
    private static final double MISSPELT = 1.0;
    private static final double PARTIAL = 1.4;
    private static final double NOT_A_NAME = 0.3;
    private static final double ALSO_A_WORD = 1.6;
    private static final double STANDS_FOR_ROWS = 0.7;
    private static final double STATE = -0.1;

    private final Lattice lattice;
    private final Schema schema;
    private final List<String> lettersOfTokens;
    private final List<Found> found = new ArrayList<>();

    private record Span(int start, int end) {}

    private record Found(Span span, Field field, String value, double cost) {
        boolean isExact() {
            return cost < MISSPELT;
        }
    }

    ValueLinker(Lattice lattice, Schema schema, ValueFinder finder) {
        this.lattice = lattice;
        this.schema = schema;
        this.lettersOfTokens =
                lattice.tokens().stream().map(token -> letters(token.word())).toList();
        Map<String, List<Span>> spans = new HashMap<>();
        Map<String, List<Span>> aliases = new LinkedHashMap<>();
        for (int start = 0; start < lattice.tokens().size(); start++) {
            addSpans(start, spans, aliases);
        }
        for (ValueMatch match : finder.findIn(lattice.text(0, lattice.tokens().size()))) {
            boolean plural = Words.stems(match.phrase()).equals(Words.stems(match.value()));
            boolean whole = Words.split(match.phrase()).size()
                    == Words.split(match.value()).size();
            double cost = match.closeness() == Closeness.EXACT ? 0 : plural ? OTHER_FORM : whole ? MISSPELT : PARTIAL;
            spans.getOrDefault(letters(match.phrase()), List.of()).forEach(span -> keep(span, match, cost));
        }
        // Where "Chinese" is stored, it is not taken for China.
        aliases.values()
                .forEach(meant -> meant.removeIf(span -> found.stream()
                        .anyMatch(value -> value.span().equals(span)
                                && value.cost() == 0
                                && schema.guide(value.field()).column().semanticType() != SemanticType.ENTITY)));
        aliases.values().removeIf(List::isEmpty);
        if (!aliases.isEmpty()) {
            finder.findIn(String.join(", ", aliases.keySet())).stream()
                    .filter(match -> match.closeness() == Closeness.EXACT)
                    .filter(match -> match.value().length() > 1
                            || Words.split(match.column()).stream().anyMatch(WordClass.SEX::has))
                    .forEach(match -> aliases.getOrDefault(Words.fold(match.phrase()), List.of())
                            .forEach(span -> keep(span, match, OTHER_FORM)));
        }
    }

    /** The tables that hold the values, the surest first. */
    List<TableName> tables() {
        return found.stream()
                .filter(value -> !isOperator(value.span()))
                .sorted(Comparator.comparingDouble(Found::cost))
                .map(value -> value.field().table())
                .distinct()
                .toList();
    }

    void link(Neighbourhood tables) {
        List<Found> kept = found.stream()
                .filter(value -> tables.contains(value.field().table()) && (isBelievable(value) || isState(value)))
                .distinct()
                .toList();
        Map<Span, Double> doubts = new HashMap<>();
        // "In USD" names a currency, though some column is called "usd rate".
        kept.stream()
                .filter(value -> !Currencies.isCurrency(value.field()))
                .forEach(value -> doubts.computeIfAbsent(value.span(), this::doubt));
        List<Found> states = kept.stream().filter(this::isState).toList();
        kept.forEach(value ->
                link(value, states.contains(value) ? STATE - NOT_A_NAME : doubts.getOrDefault(value.span(), 0.0)));
        states.forEach(state -> lattice.remove(state.span().start(), term -> term.is(Symbol.PERIODIC)));
    }

    /** In "active members", "paid invoices" and "annual plans", a stored state outranks a flag, a date or a period. */
    private boolean isState(Found value) {
        Span span = value.span();
        if (!value.isExact() || schema.identifies(value.field())) {
            return false;
        }
        boolean describes = lattice.starting(span.end()).stream()
                        .anyMatch(term -> term.isNounFor(value.field().table()))
                || (List.of("is", "are", "only").contains(lattice.word(span.start() - 1))
                        && List.of("", "?", ".").contains(lattice.word(span.end())));
        return lattice.starting(span.start()).stream()
                .filter(term -> term.end() == span.end() && term.kind() != Term.Kind.VALUE && !term.isEmpty())
                .map(term -> term.senses().getFirst().items().getFirst().symbol())
                .anyMatch(rival ->
                        rival == Symbol.FLAG || (describes && (rival == Symbol.DATE || rival == Symbol.PERIODIC)));
    }

    private void addSpans(int start, Map<String, List<Span>> spans, Map<String, List<Span>> aliases) {
        List<Token> tokens = lattice.tokens();
        StringBuilder letters = new StringBuilder();
        List<String> words = new ArrayList<>();
        for (int end = start + 1; end <= Math.min(tokens.size(), start + LONGEST_VALUE); end++) {
            String added = lettersOfTokens.get(end - 1);
            if (added.isEmpty() && letters.isEmpty()) {
                return;
            }
            if (!added.isEmpty()) {
                Span span = new Span(start, end);
                spans.computeIfAbsent(letters.append(added).toString(), key -> new ArrayList<>())
                        .add(span);
                words.add(tokens.get(end - 1).singular());
                Thesaurus.VALUES
                        .alternatives(words)
                        .forEach(alias -> aliases.computeIfAbsent(alias, key -> new ArrayList<>())
                                .add(span));
            }
        }
    }

    private void keep(Span span, ValueMatch match, double cost) {
        if (schema.catalog()
                .table(match.table())
                .flatMap(table -> table.column(match.column()))
                .isPresent()) {
            found.add(new Found(span, new Field(match.table(), match.column()), match.value(), cost));
        }
    }

    private boolean isBelievable(Found value) {
        Span span = value.span();
        if ((isOperator(span) || isInsideOperator(span))
                && !isMarked(span)
                && !followsItsColumn(value)
                && !lattice.word(span.end()).equals("rate")) {
            return false;
        }
        // A word that means something as it stands is not a misspelling or a part of something else.
        boolean understood = IntStream.range(span.start(), span.end()).allMatch(lattice::covers);
        boolean fragment = value.cost() == PARTIAL
                && span.end() == span.start() + 1
                && Words.split(value.value()).size() > 2
                && !schema.guide(value.field().table()).isKnownBy(value.field().column());
        if (!value.isExact() && (understood || fragment) && !isMarked(span)) {
            return false;
        }
        // "Shipped in May" is about the date of shipping, where there is one, and not about a status.
        boolean dated = lattice.term(span.start(), span.end(), Term.Kind.COLUMN).stream()
                        .flatMap(term -> term.senses().stream())
                        .anyMatch(sense -> sense.items().getFirst().symbol() == Symbol.DATE)
                && IntStream.rangeClosed(span.end(), span.end() + 2)
                        .anyMatch(next -> lattice.starting(next).stream().anyMatch(term -> term.is(Symbol.DATES)));
        return !dated
                && found.stream()
                        .filter(other -> other.isExact()
                                && other.span().start() <= span.start()
                                && other.span().end() >= span.end())
                        .noneMatch(other -> !value.isExact() || refersTo(value.field(), other.field()));
    }

    private void link(Found value, double doubt) {
        Span span = value.span();
        TableGuide table = schema.guide(value.field().table());
        ColumnGuide column = schema.guide(value.field());
        Token last = lattice.tokens().get(span.end() - 1);
        boolean naming = table.isKnownBy(value.field().column());
        boolean oneOfMany = naming
                && !table.holdsPeople()
                && Objects.requireNonNullElse(table.table().rowEstimate(), 0L) > MANY_ROWS;
        boolean loose = !isMarked(span) && span.end() == span.start() + 1 && (!value.isExact() || oneOfMany);
        double cost = value.cost() + doubt + (naming ? 0 : NOT_A_NAME);
        String typed = last.kind() == Token.Kind.QUOTED ? last.text() : lattice.text(span.start(), span.end());
        // "Tents" are all the products with that word in their names.
        boolean several = !value.isExact()
                && naming
                && !table.holdsPeople()
                && (last.isPlural() || !last.capitalised())
                && span.end() == span.start() + 1
                && Words.stems(value.value()).getLast().equals(last.singular());
        Item item = several
                ? new Filter(new Matches(value.field(), true, last.singular(), true))
                : new Value(value.field(), value.value(), typed);
        String wording = (value.isExact() ? table.wording(column) + " " : "") + '"' + value.value() + '"';
        lattice.add(
                span.start(),
                span.end(),
                Term.Kind.VALUE,
                new Sense(
                        List.of(item), cost, value.field(), wording, loose ? Sense.Reach.NEXT_TABLE : Sense.Reach.FAR));
        if (value.isExact() && column.says(WordClass.KIND)) {
            Entity rows = new Entity(table.name(), last.isPlural() ? Form.PLURAL : Form.SINGULAR, null);
            lattice.add(span.start(), span.end(), Term.Kind.ENTITY, Sense.of(cost + STANDS_FOR_ROWS, item, rows));
        }
    }

    /** Words that also name a table or a column more likely mean that, unless they are written like a name. */
    private double doubt(Span span) {
        boolean named = Stream.of(Term.Kind.ENTITY, Term.Kind.COLUMN, Term.Kind.PLAIN)
                .anyMatch(kind -> lattice.isSurely(span.start(), span.end(), kind));
        Token first = lattice.tokens().get(span.start());
        if (first.kind() == Token.Kind.QUOTED) {
            return 0;
        }
        return named ? (first.capitalised() ? STANDS_FOR_ROWS : ALSO_A_WORD) : 0;
    }

    /** Whether operator words, numbers and dates can explain all of it. */
    private boolean isOperator(Span span) {
        return span.start() == span.end()
                || lattice.starting(span.start()).stream()
                        .filter(term ->
                                term.kind() == Term.Kind.PLAIN && term.end() <= span.end() && term.leastSenseCost() < 1)
                        .anyMatch(term -> isOperator(new Span(term.end(), span.end())));
    }

    /** The "in" of "in that" is no country's code. */
    private boolean isInsideOperator(Span span) {
        return lattice.terms()
                .anyMatch(term -> term.kind() == Term.Kind.PLAIN
                        && term.leastSenseCost() == 0
                        && term.start() <= span.start()
                        && term.end() >= span.end());
    }

    private boolean isMarked(Span span) {
        return IntStream.range(span.start(), span.end())
                .anyMatch(position -> lattice.tokens().get(position).kind() == Token.Kind.QUOTED
                        || OperatorLinker.isWrittenAsName(lattice, position));
    }

    private boolean followsItsColumn(Found value) {
        int start = value.span().start();
        boolean number = lattice.tokens().get(start).kind() == Token.Kind.NUMBER;
        return number
                && lattice.terms()
                        .filter(term ->
                                term.kind() == Term.Kind.COLUMN && term.end() <= start && term.end() >= start - 1)
                        .flatMap(term -> term.senses().stream())
                        .anyMatch(sense -> value.field().equals(sense.column()));
    }

    /** A value in a foreign key with a role is found in the table that it refers to, so that the role must be named. */
    private boolean refersTo(Field field, Field target) {
        return schema.guide(field.table()).table().foreignKeys().stream()
                .anyMatch(key -> key.fromColumns().equals(List.of(field.column()))
                        && schema.guide(field.table()).roles().stream()
                                .anyMatch(role -> role.key().equals(key))
                        && key.to().equals(target.table())
                        && key.toColumns().equals(List.of(target.column())));
    }

    private static String letters(String text) {
        return String.join("", Words.split(text));
    }
}
