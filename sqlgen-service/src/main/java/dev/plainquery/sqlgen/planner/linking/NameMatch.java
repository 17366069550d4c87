package dev.plainquery.sqlgen.planner.linking;

import dev.plainquery.sqlgen.planner.english.Stems;
import dev.plainquery.sqlgen.planner.english.WordClass;
import dev.plainquery.sqlgen.planner.linking.Item.Form;
import dev.plainquery.sqlgen.planner.schema.Name;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Tokens that say a name, or some of it.
 *
 * @param mask a bit for each part of the name that was said
 */
record NameMatch(Name name, int start, int end, double cost, long mask) {
    private static final double MOST_COST = 2.3;
    private static final double ALSO_AN_OPERATOR = 0.6;

    List<Name.Part> said() {
        return parts(true);
    }

    List<Name.Part> unsaid() {
        return parts(false);
    }

    boolean isWhole() {
        return Long.bitCount(mask) == name.parts().size();
    }

    /** Whether it says more than the name's table, or a word such as "data". */
    boolean saysSomething() {
        List<Name.Part> own = said().stream().filter(part -> !part.borrowed()).toList();
        return isWhole()
                || (!own.isEmpty()
                        && (own.size() == name.ownWords().size()
                                || !own.stream().allMatch(Name.Part::isSilent)));
    }

    NameMatch spanning(int newStart, int newEnd) {
        return new NameMatch(name, newStart, newEnd, cost, mask);
    }

    Form form(Lattice lattice) {
        List<Token> tokens = lattice.tokens().subList(start, end);
        if (tokens.stream().anyMatch(Token::isPlural)) {
            return Form.PLURAL;
        }
        String first = tokens.getFirst().word();
        boolean asWritten =
                tokens.getLast().word().equals(name.parts().getLast().word());
        boolean verb = Stems.isVerbForm(first)
                || WordClass.PARTICIPLE.has(first)
                || first.endsWith("tly")
                || Name.isGlue(first)
                || lattice.starting(start).stream().anyMatch(term -> term.is(Symbol.VERB));
        boolean ongoing = first.endsWith("ing")
                && List.of("is", "are", "was", "were", "been", "not").contains(lattice.word(start - 1));
        return ongoing || (verb && !asWritten) ? Form.VERB : Form.SINGULAR;
    }

    /** Adds a sense for these tokens, unless it is too far-fetched. */
    void offer(Lattice lattice, Term.Kind kind, Sense sense) {
        if (sense.cost() <= MOST_COST) {
            lattice.add(
                    start,
                    end,
                    kind,
                    lattice.isSurely(start, end, Term.Kind.PLAIN) ? sense.dearer(ALSO_AN_OPERATOR) : sense);
        }
    }

    private List<Name.Part> parts(boolean said) {
        return IntStream.range(0, name.parts().size())
                .filter(part -> ((mask & (1L << part)) != 0) == said)
                .mapToObj(name.parts()::get)
                .toList();
    }
}
