package dev.plainquery.sqlgen.planner.grammar;

import dev.plainquery.catalog.Relationship;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.sqlgen.planner.linking.Item;
import dev.plainquery.sqlgen.planner.linking.Item.Attribute;
import dev.plainquery.sqlgen.planner.linking.Item.Entity;
import dev.plainquery.sqlgen.planner.linking.Item.Form;
import dev.plainquery.sqlgen.planner.linking.Item.Numeral;
import dev.plainquery.sqlgen.planner.linking.Item.Top;
import dev.plainquery.sqlgen.planner.linking.Item.Word;
import dev.plainquery.sqlgen.planner.linking.Symbol;
import dev.plainquery.sqlgen.planner.plan.Expression;
import dev.plainquery.sqlgen.planner.plan.Expression.Aggregate;
import dev.plainquery.sqlgen.planner.plan.Expression.PerRow;
import dev.plainquery.sqlgen.planner.plan.Reduction;
import dev.plainquery.sqlgen.planner.search.Unreadable;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Brings different ways of saying a thing to one. */
final class PhraseRules {
    private static final int MOST_ROWS = 1_000_000;

    static final List<Rule> RULES = List.of(
            new Rule(
                    "which ...?",
                    "lead:(^|STOP|AND|COMMA|ALSO|^ preposition THEM?) word:WH",
                    clause -> Clause.join(
                            clause.items("lead"),
                            new Word(
                                    Symbol.ASK,
                                    "",
                                    Words.fold(clause.word("word").text())))),
            new Rule("the customers which", "WH", clause -> List.of(Word.of(Symbol.THAT))),
            new Rule("the students' names", "owner:ENTITY POSSESSIVE (?=attribute)", PhraseRules::possessor),
            new Rule("customer name", "owner:ENTITY it:attribute", PhraseRules::compound),
            new Rule(
                    "the total receipt amount",
                    "(?<=reduction|HIGHEST) owner:ENTITY it:AMOUNT",
                    clause -> clause.entity("owner").form() == Form.SINGULAR
                                    && clause.context()
                                            .trade()
                                            .lines(clause.context()
                                                    .guide(clause.entity("owner")
                                                            .table()))
                                            .contains(clause.context()
                                                    .guide(clause.expression("it")
                                                            .table()))
                            ? ofLines(clause)
                            : null),
            new Rule(
                    "the name of the song, a song's name",
                    "one:attribute copula* other:attribute",
                    PhraseRules::repeated),
            new Rule("the permanent address", "one:ENTITY preposition? other:ENTITY", PhraseRules::roleAndTable),
            new Rule(
                    "arriving flights",
                    "role:ENTITY it:ENTITY",
                    clause -> clause.entity("role") instanceof Entity(TableName table, Form form, Relationship role)
                                    && role != null
                                    && form == Form.VERB
                                    && role.from().equals(clause.entity("it").table())
                                    && !role.from().equals(role.to())
                            ? List.of(clause.item("it"), clause.item("role"))
                            : null),
            new Rule(
                    "product categories",
                    "one:ENTITY other:ENTITY (?!MOST|HIGHEST|COMMONEST)",
                    clause -> clause.entity("one").form() == Form.SINGULAR
                                    && clause.entity("other").isNoun()
                                    && clause.entity("one").role() == null
                                    && (clause.entity("other").form() == Form.SINGULAR
                                            || !Clause.holds(
                                                    clause.before().reversed().stream()
                                                            .limit(1)
                                                            .toList(),
                                                    Symbol.EACH,
                                                    Symbol.PER))
                            ? clause.items("other")
                            : null),
            new Rule(
                    "top rated products",
                    "top:LIMIT (?=(AMOUNT|MEASURE) FILTER* ENTITY)",
                    clause -> List.of(
                            clause.item("top"),
                            new Word(
                                    Symbol.HIGHEST,
                                    ((Top) clause.item("top")).descending() ? Word.UP : Word.DOWN,
                                    ""))),
            new Rule(
                    "a greater weight than",
                    "sign:COMPARE it:(AMOUNT|DATE|MEASURE) THAN",
                    clause -> Clause.join(clause.item("it"), clause.item("sign"))),
            new Rule(
                    "1 to 2 items",
                    "(?<!BETWEEN|FROM) range:(NUMERAL TO NUMERAL)",
                    clause -> Clause.join(Word.of(Symbol.BETWEEN), clause.items("range"))),
            new Rule(
                    "not a single order",
                    "kept:(NOT link*) one:NUMERAL",
                    clause -> clause.numeral("one").text().endsWith("single") ? clause.items("kept") : null),
            new Rule("more than", "sign:COMPARE THAN", clause -> clause.items("sign")),
            new Rule(
                    "from oldest to youngest",
                    "FROM first:(HIGHEST|MOST) key:(attribute|MEASURE)? TO (HIGHEST|MOST) last:(attribute|MEASURE)?",
                    PhraseRules::fromOneEndToTheOther),
            new Rule(
                    "the first student to register",
                    "(?<=HIGHEST) usual:DATE between:(FILTER? ENTITY (TO|THAT)? IS?) named:DATE",
                    clause -> clause.attribute("usual").form() == Form.IMPLIED
                                    && (clause.attribute("named").form() == Form.VERB
                                            || Clause.holds(clause.items("between"), Symbol.TO))
                            ? Clause.join(
                                    new Attribute(Symbol.DATE, clause.expression("named"), Form.IMPLIED, false),
                                    clause.items("between"))
                            : null),
            new Rule(
                    "the highest and lowest price",
                    "one:(HIGHEST|reduction) and:(AND|COMMA) other:(HIGHEST|reduction)",
                    clause -> Clause.holds(Clause.join(clause.item("one"), clause.item("other")), Symbol.HIGHEST)
                            ? List.of(extreme(clause.word("one")), clause.item("and"), extreme(clause.word("other")))
                            : null),
            new Rule(
                    "the parcel with the maximum weight",
                    "(?<=HAVE|VERB|HAPPEN) end:(MAX|MIN) (?!AND|NUMERAL|OF NUMERAL)",
                    clause -> List.of(new Word(
                            Symbol.HIGHEST, clause.item("end").symbol() == Symbol.MAX ? Word.UP : Word.DOWN, ""))),
            new Rule(
                    "top 5",
                    "end:TOP rows:NUMERAL",
                    clause -> top(clause, clause.word("end").isUp())),
            new Rule(
                    "the 5 largest",
                    "(?<!COMPARE) rows:NUMERAL (?=HIGHEST|MOST|COMMONEST) (?!(HIGHEST|MOST) $)",
                    clause -> top(clause, true)),
            new Rule(
                    "the 5 top",
                    "rows:NUMERAL end:TOP",
                    clause -> top(clause, clause.word("end").isUp())),
            new Rule(
                    "the last 5",
                    "end:HIGHEST key:(attribute|MEASURE)? rows:NUMERAL (?=VALUE|FILTER|ENTITY|attribute|STOP|$)",
                    clause -> clause.numeral("rows").text().equals("one")
                            ? null
                            : Clause.join(top(clause, true), clause.item("end"), clause.items("key"))),
            new Rule(
                    "which 3 countries",
                    "lead:(^|ASK|(?<=attribute)(OF|FOR)) rows:NUMERAL (?=(VALUE|FILTER)* (ENTITY|TEXT))",
                    clause -> Clause.holds(clause.after(), Symbol.HIGHEST, Symbol.MOST, Symbol.COMMONEST)
                                    || !Clause.holds(clause.items("lead"), Symbol.OF, Symbol.FOR)
                            ? Clause.join(clause.items("lead"), top(clause, true))
                            : null),
            new Rule(
                    "the top customer",
                    "end:TOP",
                    clause -> List.of(new Top(0, clause.word("end").isUp(), true))),
            new Rule("when was", "WHEN between:(.*?) date:DATE?? (?=STOP|$)", PhraseRules::when));

    private PhraseRules() {}

    private static List<Item> possessor(Clause clause) {
        return List.of(new Entity(
                clause.entity("owner").table(),
                Form.SINGULAR,
                clause.entity("owner").role()));
    }

    private static @Nullable List<Item> compound(Clause clause) {
        Entity owner = clause.entity("owner");
        Attribute attribute = clause.attribute("it");
        boolean noun = attribute.form() == Form.SINGULAR || attribute.form() == Form.PLURAL;
        boolean counted = Clause.holds(
                        clause.before().stream()
                                .skip(Math.max(0, clause.before().size() - 1))
                                .toList(),
                        Symbol.COUNT)
                && owner.form() == Form.PLURAL;
        boolean compared = attribute.symbol() != Symbol.TEXT
                && owner.form() == Form.PLURAL
                && Clause.holds(
                        clause.after().stream().limit(1).toList(), Symbol.COMPARE, Symbol.NUMERAL, Symbol.BETWEEN);
        if (!noun
                || counted
                || compared
                || !owner.isNoun()
                || owner.role() != null
                || attribute.symbol() == Symbol.FLAG
                || !owner.table().equals(attribute.expression().table())) {
            return null;
        }
        return List.of(attribute.asQualified());
    }

    /** A receipt's amount is that of all its lines, which matters for anything but a sum. */
    private static List<Item> ofLines(Clause clause) {
        Entity owner = clause.entity("owner");
        if (clause.before().getLast().symbol() == Symbol.SUM) {
            return List.of(clause.item("it"), Word.of(Symbol.OF), owner);
        }

        Expression sum = new PerRow(owner.table(), new Aggregate(Reduction.SUM, clause.expression("it")), List.of());
        return List.of(new Attribute(Symbol.AMOUNT, sum, Form.SINGULAR, true));
    }

    private static @Nullable List<Item> repeated(Clause clause) {
        Attribute one = clause.attribute("one");
        Attribute other = clause.attribute("other");
        boolean same = one.expression().equals(other.expression());
        boolean twoDates = one.form() == Form.IMPLIED
                && one.symbol() == Symbol.DATE
                && other.symbol() == Symbol.DATE
                && other.form() != Form.IMPLIED;
        // In "the age of the oldest", the first is asked for and the second ranks.
        return same || twoDates ? List.of(one.form() == Form.IMPLIED ? other : one) : null;
    }

    private static @Nullable List<Item> roleAndTable(Clause clause) {
        Entity one = clause.entity("one");
        Entity other = clause.entity("other");
        if (one.role() == null
                || !one.table().equals(other.table())
                || (other.role() != null && !other.role().equals(one.role()))) {
            return null;
        }
        return List.of(new Entity(one.table(), other.form(), one.role()));
    }

    private static List<Item> fromOneEndToTheOther(Clause clause) {
        Word direction = new Word(
                Symbol.DIRECTION,
                clause.word("first").isUp() ? Word.DOWN : Word.UP,
                clause.word("first").text());
        List<Item> key = clause.has("key") ? clause.items("key") : clause.items("last");
        boolean named = Clause.holds(clause.before(), Symbol.BY, Symbol.SORT)
                && !clause.before().getLast().symbol().equals(Symbol.SORT);
        if (key.isEmpty()
                && !named
                && !Clause.holds(
                        clause.before(), Symbol.AMOUNT, Symbol.MEASURE, Symbol.DATE, Symbol.COUNT, Symbol.HIGHEST)
                && clause.context().previous() == null) {
            throw new Unreadable("I could not tell what to sort by.");
        }
        return key.isEmpty() || named ? List.of(direction) : Clause.join(Word.of(Symbol.SORT), key, direction);
    }

    private static Item extreme(Word word) {
        return word.symbol() == Symbol.HIGHEST ? Word.of(word.isUp() ? Symbol.MAX : Symbol.MIN) : word;
    }

    private static List<Item> top(Clause clause, boolean descending) {
        Numeral rows = clause.numeral("rows");
        BigDecimal number = rows.number();
        if (rows.money()
                || rows.unit() != null
                || number.signum() <= 0
                || number.stripTrailingZeros().scale() > 0
                || number.compareTo(BigDecimal.valueOf(MOST_ROWS)) > 0) {
            throw new Unreadable("\"" + rows.text() + "\" is not a number of rows.");
        }
        return List.of(new Top(number.intValue(), descending, clause.mentions(Symbol.TOP)));
    }

    private static List<Item> when(Clause clause) {
        List<Item> between = clause.items("between");
        Expression date = clause.has("date")
                ? clause.expression("date")
                : Clause.only(between, Attribute.class).stream()
                        .filter(attribute -> attribute.symbol() == Symbol.DATE)
                        .map(Attribute::expression)
                        .findFirst()
                        .orElseGet(() -> TimeFields.usual(clause));
        return Clause.join(
                Word.of(Symbol.ASK),
                new Attribute(Symbol.DATE, date, Form.SINGULAR, false),
                Word.of(Symbol.OF),
                between.stream().dropWhile(item -> item.symbol() == Symbol.IS).toList());
    }
}
