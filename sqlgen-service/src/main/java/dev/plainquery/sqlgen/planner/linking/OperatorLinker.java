package dev.plainquery.sqlgen.planner.linking;

import dev.plainquery.sqlgen.planner.english.NameSplitter;
import dev.plainquery.sqlgen.planner.linking.Item.Numeral;
import dev.plainquery.sqlgen.planner.linking.Item.Quoted;
import dev.plainquery.sqlgen.planner.linking.Item.Word;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;

/** Finds the words that work the same in any database, and the text that they introduce. */
final class OperatorLinker {
    private static final Phrases OPERATORS = new Phrases("operators.txt");
    private static final double WEAK = 1.5;
    private static final double UNQUOTED = 1.8;
    private static final int SHORTEST_MISSPELT = 7;
    private static final int LONGEST_TEXT = 4;

    private OperatorLinker() {}

    static void link(Lattice lattice) {
        for (Phrases.Found found : OPERATORS.findIn(lattice.tokens())) {
            String meaning = found.meaning();
            if (meaning.startsWith("^") && !opensSentence(lattice, found.start())) {
                continue;
            }
            String text = lattice.text(found.start(), found.end());
            Item[] words = items(meaning, text);
            lattice.add(
                    found.start(),
                    found.end(),
                    Term.Kind.PLAIN,
                    Sense.of(
                            meaning.contains("~") || (meaning.startsWith("^") && isInList(lattice, found.start()))
                                    ? WEAK
                                    : 0,
                            words));
        }
        // "Different from", "at least" and an opening "what about" are never their two words apart.
        lattice.terms()
                .filter(term -> term.end() > term.start() + 1
                        && (term.is(Symbol.OTHER_THAN, Symbol.COMPARE)
                                || (term.start() == 0 && term.is(Symbol.ABOUT))
                                || (term.leastSenseCost() == 0
                                        && term.senses().getFirst().items().stream()
                                                .anyMatch(item -> item.symbol() == Symbol.THEM))))
                .toList()
                .forEach(phrase -> lattice.remove(phrase.start(), term -> term.end() < phrase.end()));
        for (int position = 0; position < lattice.tokens().size(); position++) {
            Token token = lattice.tokens().get(position);
            if (isWrittenAsName(lattice, position)) {
                // "Will" and "the US" are never passed over as "will" and "us" are.
                int end = position + 1;
                lattice.remove(position, term -> term.end() == end && term.isEmpty());
            }
            if (token.kind() == Token.Kind.QUOTED) {
                lattice.add(position, position + 1, Term.Kind.PLAIN, Sense.of(WEAK, new Quoted(token.text(), true)));
            }
        }
    }

    /** Offers unquoted words as text where the words before them call for some: "named Zoe", "starts with q". */
    static void linkUnquotedText(Lattice lattice) {
        for (Term lead : lattice.terms().toList()) {
            // An "include" that opens a sentence is a command.
            boolean pattern = lead.is(Symbol.CONTAINS, Symbol.LETTERS)
                    && lattice.starting(lead.start()).stream().noneMatch(term -> term.is(Symbol.ASK));
            if (!pattern && !lead.is(Symbol.NAMED, Symbol.IS) && lead.kind() != Term.Kind.COLUMN) {
                continue;
            }
            int start = lead.end() + (pattern && lattice.word(lead.end()).equals("the") ? 1 : 0);
            for (int end = start + 1; end <= Math.min(lattice.tokens().size(), start + LONGEST_TEXT); end++) {
                Token token = lattice.tokens().get(end - 1);
                boolean coded = token.word().chars().anyMatch(Character::isDigit) && token.kind() == Token.Kind.WORD;
                if (token.kind() == Token.Kind.SIGN
                        || token.kind() == Token.Kind.QUOTED
                        || !(token.capitalised() || coded || (pattern && end == start + 1))) {
                    break;
                }
                lattice.add(
                        start, end, Term.Kind.PLAIN, Sense.of(UNQUOTED, new Quoted(lattice.text(start, end), false)));
            }
        }
    }

    /** "Name all the ..." and "state the ..." open with a command, whatever columns there are; "when" asks for a date. */
    static void settleCommand(Lattice lattice) {
        if (List.of("all", "the", "every").contains(lattice.word(1))
                && lattice.starting(0).stream().anyMatch(term -> term.end() == 1 && term.is(Symbol.ASK))) {
            lattice.remove(0, term -> term.end() == 1 && term.kind() != Term.Kind.PLAIN);
        }
        if (lattice.word(0).equals("when")) {
            lattice.remove(0, term -> term.is(Symbol.WH));
        }
    }

    /** "Avarage" and "decending", where nothing else explains them. */
    static void linkMisspellings(Lattice lattice) {
        for (int position = 0; position < lattice.tokens().size(); position++) {
            Token token = lattice.tokens().get(position);
            if (token.word().length() >= SHORTEST_MISSPELT
                    && !token.capitalised()
                    && !NameSplitter.isCommon(token.word())
                    && !lattice.covers(position)) {
                int start = position;
                OPERATORS
                        .meaningsNear(token.word())
                        .filter(meaning -> !meaning.contains("~"))
                        .forEach(meaning -> lattice.add(
                                start, start + 1, Term.Kind.PLAIN, Sense.of(WEAK, items(meaning, token.text()))));
            }
        }
    }

    private static Item[] items(String meaning, String text) {
        return Arrays.stream(meaning.replaceAll("[~^]", "").split(" "))
                .filter(code -> !code.equals("-"))
                .map(code -> code.split("/", 2))
                .map(code -> item(Symbol.valueOf(code[0]), code.length > 1 ? code[1] : "", text))
                .toArray(Item[]::new);
    }

    private static Item item(Symbol symbol, String detail, String text) {
        return symbol == Symbol.NUMERAL
                ? new Numeral(new BigDecimal(detail), false, null, text)
                : new Word(symbol, detail, text);
    }

    private static boolean opensSentence(Lattice lattice, int position) {
        return position == 0
                || List.of(".", "?", "!", ",", ";", "please", "also", "ok", "and")
                        .contains(lattice.word(position - 1));
    }

    /** After a comma or "and", a word such as "name" is more likely a column than a command. */
    private static boolean isInList(Lattice lattice, int position) {
        return List.of(",", "and").contains(lattice.word(position - 1));
    }

    static boolean isWrittenAsName(Lattice lattice, int position) {
        Token token = lattice.tokens().get(position);
        return (token.capitalised() && !token.word().equals("i"))
                || (token.word().equals("us") && lattice.word(position - 1).equals("the"));
    }
}
