package dev.plainquery.sqlgen.planner.linking;

import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.sqlgen.planner.english.Stems;
import dev.plainquery.sqlgen.planner.english.WordClass;
import dev.plainquery.sqlgen.planner.linking.Item.Attribute;
import dev.plainquery.sqlgen.planner.linking.Item.Entity;
import dev.plainquery.sqlgen.planner.linking.Item.Form;
import dev.plainquery.sqlgen.planner.linking.Item.Word;
import dev.plainquery.sqlgen.planner.linking.NameMatcher.Match;
import dev.plainquery.sqlgen.planner.plan.JoinTree.Step;
import dev.plainquery.sqlgen.planner.schema.ColumnGuide;
import dev.plainquery.sqlgen.planner.schema.ColumnGuide.Use;
import dev.plainquery.sqlgen.planner.schema.Name;
import dev.plainquery.sqlgen.planner.schema.Neighbourhood;
import dev.plainquery.sqlgen.planner.schema.TableGuide;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the tables, columns and roles that a question names. */
final class NameLinker {
    private static final double MOST_COST = 2.3;
    private static final double ALSO_AN_OPERATOR = 0.6;
    private static final double ALSO_A_TABLE = 0.7;

    private static final double BRIDGE = 1.3;
    private static final double NEEDED_PREPOSITION = 1.5;
    private static final double ALIAS = 0.2;
    private static final double EXTENSION = 0.5;
    private static final double VAGUE = 1.15;
    private static final double ROLE = 0.1;

    private final Lattice lattice;
    private final NameMatcher matcher;
    private final Neighbourhood tables;

    NameLinker(Lattice lattice, NameMatcher matcher, Neighbourhood tables) {
        this.lattice = lattice;
        this.matcher = matcher;
        this.tables = tables;
    }

    void link() {
        linkTables();
        for (TableGuide table : tables.tables()) {
            table.roles().stream()
                    .filter(role -> tables.contains(role.key().to()))
                    .forEach(this::linkRole);
        }
        for (TableGuide table : tables.tables()) {
            table.columns().forEach(column -> linkColumn(table, column));
        }
        linkNameAndId();
    }

    private void linkTables() {
        record Named(TableGuide table, Match match) {}
        List<Named> found = new ArrayList<>();
        for (TableGuide table : tables.tables()) {
            for (Name name : table.names()) {
                matcher.find(name).stream()
                        .filter(match -> saysSomething(match, name))
                        .map(match ->
                                new Match(match.start(), match.end(), match.cost() + standing(table), match.said()))
                        .forEach(match -> found.add(new Named(table, match)));
            }
        }
        for (Named named : found) {
            Match match = named.match();
            // "Orders" is never short for "order items" where there is a table of orders.
            boolean taken = found.stream()
                    .map(Named::match)
                    .anyMatch(other -> other.start() == match.start()
                            && other.end() == match.end()
                            && other.cost() < match.cost() - ALSO_A_TABLE);
            String said = Words.singular(lattice.word(match.start()));
            boolean ownColumn = match.cost() > ALSO_A_TABLE
                    && named.table().columns().stream()
                            .anyMatch(column -> column.name().joined().equals(said));
            if (!taken && !ownColumn) {
                TableGuide table = named.table();
                Form form = form(match, table.names().getFirst());
                Sense sense = Sense.of(match.cost(), new Entity(table.name(), form, null));
                add(match, Term.Kind.ENTITY, sense.worded(form == Form.PLURAL ? table.plural() : table.singular()));
            }
        }
    }

    /** Whatever its columns are called, a thing's "name" is what it is known by, and its "id" is its key. */
    private void linkNameAndId() {
        for (int position = 0; position < lattice.tokens().size(); position++) {
            Token token = lattice.tokens().get(position);
            for (TableGuide table : tables.tables()) {
                List<ColumnGuide> columns =
                        switch (token.singular()) {
                            case "name" -> table.labels();
                            case "id" ->
                                table.key().stream()
                                        .flatMap(key -> table.column(key).stream())
                                        .toList();
                            default -> List.of();
                        };
                Form form = token.isPlural() ? Form.PLURAL : Form.SINGULAR;
                if (columns.size() == 1 || (token.singular().equals("name") && columns.size() == 2)) {
                    Item[] items = columns.stream()
                            .flatMap(column -> Stream.of(Word.of(Symbol.AND), Attribute.of(column, form)))
                            .skip(1)
                            .toArray(Item[]::new);
                    lattice.add(
                            position,
                            position + 1,
                            Term.Kind.COLUMN,
                            Sense.of(ALIAS, items)
                                    .about(columns.getFirst().field())
                                    .worded(table.singular() + " " + token.word())
                                    .anchored());
                }
            }
        }
    }

    private void linkRole(TableGuide.Role role) {
        Name name = role.name();
        // Where a key has a twin, a word for its role is there to tell them apart, whatever else it could mean.
        boolean needed = tables.needsNaming(role.key())
                && lattice.terms().anyMatch(term -> isNoun(term, role.key().from()));
        for (Match match : matcher.find(name)) {
            boolean preposition = Name.isGlue(lattice.word(match.start()));
            boolean placeFollows = lattice.tokens().stream()
                    .skip(match.end())
                    .limit(3)
                    .anyMatch(token -> token.capitalised() || token.kind() == Token.Kind.QUOTED);
            if (saysSomething(match, name)
                    && !lattice.isSurely(match.start(), match.end(), Term.Kind.ENTITY)
                    && (!preposition || (needed && placeFollows))) {
                Entity entity = new Entity(role.key().to(), form(match, name), role.key());
                add(
                        match,
                        Term.Kind.ENTITY,
                        Sense.of(
                                        needed
                                                ? match.cost() / 2 - (preposition ? NEEDED_PREPOSITION : 0)
                                                : match.cost() + ROLE,
                                        entity)
                                .worded(String.join(" ", name.ownWords())));
            }
        }
    }

    private void linkColumn(TableGuide table, ColumnGuide column) {
        for (Name name : column.names()) {
            for (Match match : matcher.find(name)) {
                boolean whole = Long.bitCount(match.said()) == name.parts().size();
                // Said in part, the table's words are a mention of the table, with a term of their own.
                boolean borrows = IntStream.range(0, name.parts().size())
                        .anyMatch(part ->
                                match.says(part) && name.parts().get(part).borrowed());
                boolean refers = table.refersBy(column.column().name());
                boolean partOnly = !whole
                        && (borrows
                                || !saysSomething(match, name)
                                || isFragment(match, name)
                                || (column.use() == Use.FLAG && leavesOutAWord(match, name)));
                boolean counting = column.use() == Use.KEY
                        && lattice.starting(match.start()).stream()
                                .anyMatch(term -> term.is(Symbol.COUNT)
                                        && term.end() == match.start() + 2
                                        && match.end() > term.end());
                // "The maker" is a thing with a name; its number is meant only by "maker id".
                boolean hiddenKey = column.column().type().isNumber()
                        && !column.says(WordClass.IDENTIFIER)
                        && !column.says(WordClass.COUNT)
                        && !borrows
                        && (refers || lattice.isSurely(match.start(), match.end(), Term.Kind.ENTITY))
                        && !column.words().endsWith("s");
                if (partOnly
                        || counting
                        || hiddenKey
                        || (refers && !isSpokenOf(table, match, name))
                        || (name.cost() > 0 && takesInATable(match))) {
                    continue;
                }
                double cost = match.cost()
                        + (lattice.isSurely(match.start(), match.end(), Term.Kind.ENTITY) ? ALSO_A_TABLE : 0);
                Attribute attribute = Attribute.of(column, form(match, name));
                Sense sense =
                        Sense.of(cost, borrows && !name.ownWords().isEmpty() ? attribute.asQualified() : attribute);
                Sense worded = sense.about(column.field()).worded(table.wording(column));
                boolean generic = match.end() == match.start() + 1
                        && WordClass.GENERIC.has(Words.singular(lattice.word(match.start())));
                if (generic || refers || (!whole && match.cost() >= VAGUE)) {
                    worded = worded.anchored();
                }
                boolean events = column.isTime()
                        && attribute.form() == Form.PLURAL
                        && !borrows
                        && IntStream.range(0, name.parts().size())
                                .filter(match::says)
                                .mapToObj(part -> name.parts().get(part).word())
                                .noneMatch(word -> WordClass.DATE.has(word) || WordClass.YEAR.has(word));
                if (events) {
                    // "Hires" are the rows that have a date of hiring.
                    add(
                            match,
                            Term.Kind.ENTITY,
                            Sense.of(
                                    cost,
                                    new Entity(table.name(), Form.PLURAL, null),
                                    Attribute.of(column, Form.VERB)));
                    continue;
                }
                add(match, Term.Kind.COLUMN, worded);
                if (column.use() == Use.TEXT && !refers && !column.says(WordClass.NAME)) {
                    for (Match longer : withTheWordName(match).stream().toList()) {
                        add(longer, Term.Kind.COLUMN, worded);
                    }
                }
            }
        }
    }

    /** "Number" and "first" are parts of many names, and alone they mean something else. */
    private boolean isFragment(Match match, Name name) {
        String word = lattice.word(match.start());
        boolean generic = match.end() == match.start() + 1
                && (WordClass.COUNT.has(Words.singular(word))
                        || WordClass.GIVEN_NAME.has(word)
                        || WordClass.FAMILY_NAME.has(word));
        return generic && name.ownWords().size() > 1 && match.cost() > 0;
    }

    /** "The customer id" is the customer's, unless the question speaks of the table that refers to it. */
    private boolean isSpokenOf(TableGuide table, Match match, Name name) {
        boolean beyondKeyWord = IntStream.range(0, name.parts().size())
                .anyMatch(part -> match.says(part)
                        && !WordClass.IDENTIFIER.has(name.parts().get(part).word()));
        boolean keyWordUnsaid = IntStream.range(0, name.parts().size())
                .anyMatch(part ->
                        !match.says(part) && name.parts().get(part).word().equals("id"));
        return beyondKeyWord
                && !keyWordUnsaid
                && !lattice.word(match.start() + 1).equals("of")
                && lattice.terms()
                        .anyMatch(term -> (term.end() <= match.start() || term.start() >= match.end())
                                && isNoun(term, table.name()));
    }

    /** "Time" is not "is full time". */
    private static boolean leavesOutAWord(Match match, Name name) {
        return IntStream.range(0, name.parts().size())
                .filter(part -> !match.says(part))
                .mapToObj(name.parts()::get)
                .anyMatch(part -> !part.borrowed() && part.word().length() > 2 && !WordClass.FLAG.has(part.word()));
    }

    private boolean takesInATable(Match match) {
        return IntStream.range(match.start(), match.end())
                .anyMatch(position -> lattice.isSurely(position, position + 1, Term.Kind.ENTITY));
    }

    private static boolean isNoun(Term term, TableName table) {
        return term.senses().stream()
                .flatMap(sense -> sense.items().stream())
                .anyMatch(item -> item instanceof Entity entity
                        && entity.isNoun()
                        && entity.role() == null
                        && entity.table().equals(table));
    }

    /** "The city name" and "the name of the city" are the city, where that is only a column. */
    private Optional<Match> withTheWordName(Match match) {
        int of = match.start() - (lattice.word(match.start() - 1).equals("the") ? 2 : 1);
        if (lattice.isSurely(match.start(), match.end(), Term.Kind.ENTITY)) {
            return Optional.empty();
        }
        if (Words.singular(lattice.word(match.end())).equals("name")) {
            return Optional.of(new Match(match.start(), match.end() + 1, match.cost(), match.said()));
        }
        return lattice.word(of).equals("of")
                        && Words.singular(lattice.word(of - 1)).equals("name")
                ? Optional.of(new Match(of - 1, match.end(), match.cost(), match.said()))
                : Optional.empty();
    }

    private void add(Match match, Term.Kind kind, Sense sense) {
        if (sense.cost() <= MOST_COST) {
            boolean operator = lattice.isSurely(match.start(), match.end(), Term.Kind.PLAIN);
            lattice.add(match.start(), match.end(), kind, operator ? sense.dearer(ALSO_AN_OPERATOR) : sense);
        }
    }

    /** Whether its name only strings together those of the tables that it connects. */
    private boolean isBridge(TableGuide table) {
        Set<String> others = tables.stepsFrom(table.name()).stream()
                .filter(Step::isForward)
                .map(step -> tables.schema().guide(step.to()).singular())
                .collect(Collectors.toSet());
        return others.size() > 1 && Arrays.stream(table.singular().split(" ")).allMatch(others::contains);
    }

    /** Of two tables for one thing, the one that the other refers to stands for it. */
    private double standing(TableGuide table) {
        return isBridge(table)
                ? BRIDGE
                : table.key().size() == 1 && table.refersBy(table.key().getFirst()) ? EXTENSION : 0;
    }

    private static boolean saysSomething(Match match, Name name) {
        List<Name.Part> said = IntStream.range(0, name.parts().size())
                .filter(match::says)
                .mapToObj(name.parts()::get)
                .filter(part -> !part.borrowed())
                .toList();
        return Long.bitCount(match.said()) == name.parts().size()
                || (!said.isEmpty()
                        && (said.size() == name.ownWords().size()
                                || !said.stream().allMatch(Name.Part::isSilent)));
    }

    private Form form(Match match, Name name) {
        List<Token> tokens = lattice.tokens().subList(match.start(), match.end());
        if (tokens.stream().anyMatch(Token::isPlural)) {
            return Form.PLURAL;
        }
        boolean headSaid = match.says(name.parts().size() - 1)
                && tokens.getLast().word().equals(name.parts().getLast().word());
        String first = tokens.getFirst().word();
        boolean verb = Stems.isVerbForm(first)
                || WordClass.PARTICIPLE.has(first)
                || first.endsWith("tly")
                || Name.isGlue(first)
                || lattice.starting(match.start()).stream().anyMatch(term -> term.is(Symbol.VERB));
        boolean ongoing = first.endsWith("ing")
                && List.of("is", "are", "was", "were", "been", "not").contains(lattice.word(match.start() - 1));
        return ongoing || (verb && !headSaid) ? Form.VERB : Form.SINGULAR;
    }
}
