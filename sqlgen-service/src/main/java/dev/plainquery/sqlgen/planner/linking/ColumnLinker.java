package dev.plainquery.sqlgen.planner.linking;

import dev.plainquery.catalog.words.Words;
import dev.plainquery.sqlgen.planner.english.WordClass;
import dev.plainquery.sqlgen.planner.linking.Item.Attribute;
import dev.plainquery.sqlgen.planner.linking.Item.Entity;
import dev.plainquery.sqlgen.planner.linking.Item.Form;
import dev.plainquery.sqlgen.planner.linking.Item.Word;
import dev.plainquery.sqlgen.planner.schema.ColumnGuide;
import dev.plainquery.sqlgen.planner.schema.ColumnGuide.Use;
import dev.plainquery.sqlgen.planner.schema.Name;
import dev.plainquery.sqlgen.planner.schema.TableGuide;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the columns that a question names. The tables must be in the lattice already. */
final class ColumnLinker {
    private static final double ALSO_A_TABLE = 0.7;
    private static final double ALIAS = 0.2;
    private static final double VAGUE = 1.15;

    private final Lattice lattice;
    private final NameMatcher matcher;

    ColumnLinker(Lattice lattice, NameMatcher matcher) {
        this.lattice = lattice;
        this.matcher = matcher;
    }

    void link(TableGuide table) {
        for (ColumnGuide column : table.columns()) {
            for (Name name : column.names()) {
                for (NameMatch match : matcher.find(name)) {
                    if (saysEnough(column, match) && !meansSomethingElse(table, column, match)) {
                        link(table, column, match);
                    }
                }
            }
        }
        linkAlias(table, "name", table.labels());
        if (table.key().size() == 1) {
            linkAlias(table, "id", table.column(table.key().getFirst()).stream().toList());
        }
    }

    private void link(TableGuide table, ColumnGuide column, NameMatch match) {
        boolean namesTable = lattice.isSurely(match.start(), match.end(), Term.Kind.ENTITY);
        double cost = match.cost() + (namesTable ? ALSO_A_TABLE : 0);
        Attribute attribute = Attribute.of(column, match.form(lattice));
        if (column.isTime()
                && attribute.form() == Form.PLURAL
                && !borrows(match)
                && !says(match, WordClass.DATE)
                && !says(match, WordClass.YEAR)) {
            // "Hires" are the rows that have a date of hiring.
            match.offer(
                    lattice,
                    Term.Kind.ENTITY,
                    Sense.of(cost, new Entity(table.name(), Form.PLURAL, null), Attribute.of(column, Form.VERB)));
            return;
        }
        boolean refers = table.refersBy(column.field().column());
        boolean qualified = borrows(match) && !match.name().ownWords().isEmpty();
        Sense sense = Sense.of(cost, qualified ? attribute.asQualified() : attribute)
                .about(column.field())
                .worded(table.wording(column));
        boolean vague = refers || isOneWordOf(match, WordClass.GENERIC) || (!match.isWhole() && match.cost() >= VAGUE);
        Sense offered = vague ? sense.anchored() : sense;
        match.offer(lattice, Term.Kind.COLUMN, offered);
        if (column.use() == Use.TEXT && !refers && !namesTable && !column.says(WordClass.NAME)) {
            withTheWordName(match).ifPresent(longer -> longer.offer(lattice, Term.Kind.COLUMN, offered));
        }
    }

    /** Whatever its columns are called, a thing's "name" is what it is known by, and its "id" is its key. */
    private void linkAlias(TableGuide table, String word, List<ColumnGuide> columns) {
        for (int position = 0; position < lattice.tokens().size() && !columns.isEmpty(); position++) {
            Token token = lattice.tokens().get(position);
            if (token.singular().equals(word)) {
                Form form = token.isPlural() ? Form.PLURAL : Form.SINGULAR;
                Item[] items = columns.stream()
                        .flatMap(column -> Stream.of(Word.of(Symbol.AND), Attribute.of(column, form)))
                        .skip(1)
                        .toArray(Item[]::new);
                Sense sense = Sense.of(ALIAS, items)
                        .about(columns.getFirst().field())
                        .worded(table.singular() + " " + token.word());
                lattice.add(position, position + 1, Term.Kind.COLUMN, sense.anchored());
            }
        }
    }

    private boolean saysEnough(ColumnGuide column, NameMatch match) {
        if (match.isWhole()) {
            return true;
        }
        // "Number" and "first" are parts of many names, and "time" is not "is full time".
        boolean fragment = match.cost() > 0
                && match.name().ownWords().size() > 1
                && Stream.of(WordClass.COUNT, WordClass.GIVEN_NAME, WordClass.FAMILY_NAME)
                        .anyMatch(words -> isOneWordOf(match, words));
        boolean halfAFlag = column.use() == Use.FLAG
                && match.unsaid().stream()
                        .anyMatch(part ->
                                !part.borrowed() && part.word().length() > 2 && !WordClass.FLAG.has(part.word()));
        // Said with only a part of the name, the table's words are a mention of the table, with a term of their own.
        return match.saysSomething() && !borrows(match) && !fragment && !halfAFlag;
    }

    private boolean meansSomethingElse(TableGuide table, ColumnGuide column, NameMatch match) {
        boolean refers = table.refersBy(column.field().column());
        // "The number of bouts" is not the bout's number.
        boolean counts = column.use() == Use.KEY
                && match.end() > match.start() + 2
                && lattice.starting(match.start()).stream()
                        .anyMatch(term -> term.is(Symbol.COUNT) && term.end() == match.start() + 2);
        // "The maker" is a thing with a name, though a column of that name holds its number.
        boolean thing = column.column().type().isNumber()
                && !column.says(WordClass.IDENTIFIER)
                && !column.says(WordClass.COUNT)
                && !borrows(match)
                && !column.words().endsWith("s")
                && (refers || lattice.isSurely(match.start(), match.end(), Term.Kind.ENTITY));
        boolean describedWithATable = match.name().cost() > 0
                && IntStream.range(match.start(), match.end())
                        .anyMatch(position -> lattice.isSurely(position, position + 1, Term.Kind.ENTITY));
        return counts || thing || describedWithATable || (refers && !isTheReferringColumn(table, match));
    }

    /** "The customer id" is the customer's, unless the question speaks of the table that refers to it. */
    private boolean isTheReferringColumn(TableGuide table, NameMatch match) {
        return match.said().stream().anyMatch(part -> !WordClass.IDENTIFIER.has(part.word()))
                && match.unsaid().stream().noneMatch(part -> part.word().equals("id"))
                && !lattice.word(match.start() + 1).equals("of")
                && lattice.terms()
                        .anyMatch(term -> (term.end() <= match.start() || term.start() >= match.end())
                                && term.isNounFor(table.name()));
    }

    /** "The city name" and "the name of the city" are the city, where that is only a column. */
    private Optional<NameMatch> withTheWordName(NameMatch match) {
        if (Words.singular(lattice.word(match.end())).equals("name")) {
            return Optional.of(match.spanning(match.start(), match.end() + 1));
        }
        int of = match.start() - (lattice.word(match.start() - 1).equals("the") ? 2 : 1);
        return lattice.word(of).equals("of")
                        && Words.singular(lattice.word(of - 1)).equals("name")
                ? Optional.of(match.spanning(of - 1, match.end()))
                : Optional.empty();
    }

    private boolean isOneWordOf(NameMatch match, WordClass words) {
        return match.end() == match.start() + 1
                && words.has(lattice.tokens().get(match.start()).singular());
    }

    private static boolean borrows(NameMatch match) {
        return match.said().stream().anyMatch(Name.Part::borrowed);
    }

    private static boolean says(NameMatch match, WordClass words) {
        return match.said().stream().anyMatch(part -> words.has(part.word()));
    }
}
