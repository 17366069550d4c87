package dev.plainquery.sqlgen.planner.linking;

import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.sqlgen.planner.english.Stems;
import dev.plainquery.sqlgen.planner.english.WordClass;
import dev.plainquery.sqlgen.planner.linking.Item.Entity;
import dev.plainquery.sqlgen.planner.linking.Item.Form;
import dev.plainquery.sqlgen.planner.linking.Item.Word;
import dev.plainquery.sqlgen.planner.schema.Neighbourhood;
import dev.plainquery.sqlgen.planner.schema.Schema;
import dev.plainquery.sqlgen.planner.schema.TableGuide;
import dev.plainquery.sqlgen.planner.search.Choices;
import dev.plainquery.sqlgen.planner.search.Rewording;
import dev.plainquery.sqlgen.values.ValueFinder;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A question with every meaning that its words can have in one view of a database. */
public final class LinkedQuestion {
    private static final double WHO = 1.0;

    private final Lattice lattice;
    private final Neighbourhood tables;
    private final GlossaryLinker glossary;

    /** @param context the tables of the last answer */
    public LinkedQuestion(
            String question,
            List<Token> tokens,
            Schema schema,
            ValueFinder finder,
            List<TableName> context,
            LocalDate today,
            ConnectionSettings settings) {
        lattice = new Lattice(question, tokens);
        OperatorLinker.link(lattice);
        NumberLinker.link(lattice);
        new DateLinker(today, settings).link(lattice);
        NameMatcher matcher = new NameMatcher(lattice);
        ValueLinker values = new ValueLinker(lattice, schema, finder);
        glossary = new GlossaryLinker(lattice, schema);
        List<List<String>> stems = new ArrayList<>(matcher.stems());
        if (TradeLinker.speaksOfTrade(lattice)) {
            WordClass.SALE.words().forEach(word -> stems.add(List.of(Stems.of(word))));
        }
        tables = schema.around(
                stems,
                Stream.of(glossary.tables(), context, values.tables())
                        .flatMap(List::stream)
                        .toList());
        new TableLinker(lattice, matcher, tables).link();
        tables.tables().forEach(new ColumnLinker(lattice, matcher)::link);
        new TradeLinker(lattice, tables).link();
        new ScaleLinker(lattice, tables).link();
        values.link(tables);
        OperatorLinker.linkUnquotedText(lattice);
        OperatorLinker.linkMisspellings(lattice);
        OperatorLinker.settleCommand(lattice);
        linkWho();
        glossary.link();
        lattice.close();
    }

    public Neighbourhood tables() {
        return tables;
    }

    /** Whether it says that no rows are to be left out. */
    public boolean saysAll() {
        return lattice.tokens().stream().anyMatch(token -> WordClass.EVERYTHING.has(token.word()));
    }

    public List<String> unknownWords() {
        return lattice.unknownWords();
    }

    /** The changes that put meanings in place of the glossary terms that have no SQL. */
    public List<Rewording> definitionsInWords() {
        List<Rewording> changes = new ArrayList<>();
        for (GlossaryLinker.Use use : glossary.definedInWords()) {
            // A meaning for a table or a column only describes it.
            boolean describes = Stream.of(Term.Kind.ENTITY, Term.Kind.COLUMN)
                    .anyMatch(kind -> lattice.isSurely(use.start(), use.end(), kind));
            boolean synonym = !Words.stems(lattice.text(use.start(), use.end()))
                    .equals(Words.stems(use.entry().term()));
            if (!describes) {
                String words =
                        synonym ? use.entry().term() : use.entry().meaning().replaceFirst("(?i)^(an?|the|any) ", "");
                changes.add(lattice.reworded(use.start(), use.end(), words.replaceFirst("\\.$", "")));
            }
        }
        return changes;
    }

    /** One meaning for each word. */
    public List<Item> items(Choices choices, List<TableName> context) {
        return new Binder(lattice, tables, lattice.segment(choices), context).bind(choices);
    }

    /** "Who" and "everybody" can stand for any table of people. */
    private void linkWho() {
        for (TableGuide people :
                tables.tables().stream().filter(TableGuide::holdsPeople).toList()) {
            if (lattice.word(0).equals("who")) {
                lattice.add(
                        0,
                        1,
                        Term.Kind.ENTITY,
                        Sense.of(WHO, Word.of(Symbol.ASK), new Entity(people.name(), Form.SINGULAR, null))
                                .worded("Which " + people.singular()));
            }
            for (int position = 0; position < lattice.tokens().size(); position++) {
                if (WordClass.ANYBODY.has(lattice.word(position))) {
                    lattice.add(
                            position,
                            position + 1,
                            Term.Kind.ENTITY,
                            Sense.of(WHO, new Entity(people.name(), Form.PLURAL, null))
                                    .worded(people.plural()));
                }
            }
        }
    }
}
