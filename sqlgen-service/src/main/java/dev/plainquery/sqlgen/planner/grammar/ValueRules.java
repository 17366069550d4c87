package dev.plainquery.sqlgen.planner.grammar;

import dev.plainquery.catalog.ColumnProfile;
import dev.plainquery.catalog.Relationship;
import dev.plainquery.catalog.TableName;
import dev.plainquery.sqlgen.planner.english.WordClass;
import dev.plainquery.sqlgen.planner.linking.Item;
import dev.plainquery.sqlgen.planner.linking.Item.Attribute;
import dev.plainquery.sqlgen.planner.linking.Item.Entity;
import dev.plainquery.sqlgen.planner.linking.Item.Filter;
import dev.plainquery.sqlgen.planner.linking.Item.Form;
import dev.plainquery.sqlgen.planner.linking.Item.Quoted;
import dev.plainquery.sqlgen.planner.linking.Item.Value;
import dev.plainquery.sqlgen.planner.linking.Item.Word;
import dev.plainquery.sqlgen.planner.linking.Symbol;
import dev.plainquery.sqlgen.planner.plan.Condition;
import dev.plainquery.sqlgen.planner.plan.Condition.Any;
import dev.plainquery.sqlgen.planner.plan.Condition.Compare;
import dev.plainquery.sqlgen.planner.plan.Condition.Matches;
import dev.plainquery.sqlgen.planner.plan.Condition.Missing;
import dev.plainquery.sqlgen.planner.plan.Condition.Not;
import dev.plainquery.sqlgen.planner.plan.Condition.OneOf;
import dev.plainquery.sqlgen.planner.plan.Condition.Through;
import dev.plainquery.sqlgen.planner.plan.Expression.Constant;
import dev.plainquery.sqlgen.planner.plan.Expression.Field;
import dev.plainquery.sqlgen.planner.plan.Operator;
import dev.plainquery.sqlgen.planner.schema.ColumnGuide;
import dev.plainquery.sqlgen.planner.schema.ColumnGuide.Use;
import dev.plainquery.sqlgen.planner.search.Unreadable;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Filters on stored values, on text, and on whether there is a value at all. */
final class ValueRules {
    static final List<Rule> VALUES = List.of(
            new Rule(
                    "a name that starts with J",
                    "it:TEXT (THAT|IS)* not:NOT? (how:CONTAINS A? LETTERS?|(HAVE|IS) A? LETTERS) text:(QUOTED|VALUE)",
                    clause -> matching(clause, clause.attribute("it").field())),
            new Rule(
                    "has the word sale in its title",
                    "not:NOT? how:CONTAINS? A? LETTERS? text:(QUOTED|VALUE) IN THEIR? it:TEXT",
                    clause -> clause.item("text") instanceof Quoted
                                    || clause.mentions(Symbol.THEIR, Symbol.LETTERS, Symbol.CONTAINS)
                            ? matching(clause, clause.attribute("it").field())
                            : null),
            new Rule(
                    "products containing tent",
                    "not:NOT? (how:CONTAINS A? LETTERS?|HAVE A? LETTERS) text:(QUOTED|VALUE)",
                    ValueRules::matchingName),
            new Rule(
                    "whose code is 'X1'",
                    "it:(TEXT|KEY) (copula|NAMED)* not:(NOT|OTHER_THAN)? text:QUOTED",
                    clause -> asTyped(clause, clause.column("it"))),
            new Rule(
                    "the customer named 'Zoe'",
                    "owner:ENTITY (THAT IS)? not:NOT? named:NAMED? text:QUOTED",
                    ValueRules::named),
            new Rule("named Zoe", "NAMED (?=VALUE|FILTER)", clause -> List.of()),
            new Rule("in France", "value:VALUE", clause -> {
                Value value = (Value) clause.item("value");
                return List.of(new Filter(new OneOf(value.field(), List.of(value.stored()))));
            }),
            new Rule(
                    "France or Spain",
                    "one:FILTER (OR|COMMA OR|COMMA (?=FILTER (COMMA FILTER)* COMMA? OR)) preposition? A? other:FILTER",
                    clause -> clause.condition("one") instanceof OneOf one
                                    && clause.condition("other") instanceof OneOf other
                                    && one.tested().equals(other.tested())
                            ? List.of(new Filter(ConnectiveRules.either(one, other)))
                            : null),
            new Rule(
                    "flights leaving from Oslo",
                    "role:ENTITY between:((link|TEXT|KEY)*) named:(FILTER+) noun:(ENTITY|TEXT)? (?!AND A? FILTER)",
                    ValueRules::throughRole),
            new Rule(
                    "with Oslo as destination",
                    "named:(FILTER+) between:(AS (A|THEIR)?) role:ENTITY",
                    ValueRules::throughRole));

    static final List<Rule> COLUMNS = List.of(
            new Rule(
                    "France and Spain",
                    "both:BOTH? A? one:FILTER noun:ENTITY? (and:AND|COMMA AND?|versus:VERSUS) link* again:ENTITY? link* other:FILTER",
                    ConnectiveRules::sameColumn),
            new Rule(
                    "whose country is France",
                    "(?<!BY|PER|EACH|SORT|COUNT|DISTINCT) it:(TEXT|KEY|FLAG) (copula|BY)* not:(NOT|OTHER_THAN)? (copula|IN|COMPARE)? filter:FILTER",
                    ValueRules::withItsColumn),
            new Rule(
                    "the Caribbean region",
                    "filter:FILTER not:(IS NOT)? (AS|IS|FOR)? (A|THEIR)? it:(TEXT|KEY)",
                    ValueRules::withItsColumn),
            new Rule(
                    "whose email is missing",
                    "it:attribute (THAT|IS)* not:NOT? (MISSING|present:PRESENT)",
                    clause ->
                            clause.filterUnlessNot(clause.has("present") ? new Not(missing(clause)) : missing(clause))),
            new Rule(
                    "out of stock",
                    "not:NOT? state:(MISSING|IN|HAVE NOT|NOT HAVE) it:AMOUNT (?!link* (BOUND|NUMERAL))",
                    ValueRules::stock),
            new Rule(
                    "with no email",
                    "(NOT HAVE?|MISSING) A? it:(TEXT|DATE|AMOUNT|KEY) (?!link* (BOUND|NUMERAL|FILTER|ENTITY))",
                    clause -> clause.attribute("it").form() == Form.VERB ? null : List.of(new Filter(missing(clause)))),
            new Rule(
                    "with an email",
                    "HAVE A it:(TEXT|DATE|AMOUNT|KEY) (?=STOP|AND|BUT|$)",
                    clause -> List.of(new Filter(new Not(missing(clause))))),
            new Rule(
                    "discontinued products",
                    "(?<!BY|PER|EACH|SORT) it:FLAG",
                    clause -> List.of(new Filter(clause.column("it").isSet()))),
            new Rule(
                    "orders that have shipped",
                    "it:DATE",
                    clause ->
                            clause.attribute("it").form() == Form.VERB && !clause.mentions(Symbol.UNIT, Symbol.PERIODIC)
                                    ? List.of(new Filter(new Not(missing(clause))))
                                    : null));

    private ValueRules() {}

    private static List<Item> matching(Clause clause, Field field) {
        if (clause.schema().guide(field).use() != Use.TEXT) {
            throw new Unreadable("Only text can be searched for a word.");
        }
        String how = clause.has("how") ? clause.word("how").detail() : "";
        return clause.filterUnlessNot(new Matches(field, !how.equals("start"), text(clause), !how.equals("end")));
    }

    private static @Nullable List<Item> matchingName(Clause clause) {
        // "Orders containing Tent" are about a product, and not about their own names.
        Optional<TableName> owner = Owners.nearestTable(clause);
        if (owner.isEmpty()
                || (clause.item("text") instanceof Value value
                        && !value.field().table().equals(owner.get())
                        && clause.has("how")
                        && clause.word("how").detail().isEmpty())) {
            return null;
        }
        List<ColumnGuide> labels = clause.context().guide(owner.get()).labels();
        // With "the notes of the visits that contain ...", it may as well be the notes.
        List<Field> texts = Stream.concat(
                        labels.stream().map(ColumnGuide::field),
                        Clause.only(clause.before(), Attribute.class).stream()
                                .filter(attribute -> attribute.symbol() == Symbol.TEXT
                                        && attribute.expression().table().equals(owner.get()))
                                .map(Attribute::field))
                .distinct()
                .toList();
        return texts.size() == 1 ? matching(clause, texts.getFirst()) : null;
    }

    private static @Nullable List<Item> named(Clause clause) {
        List<ColumnGuide> labels =
                clause.context().guide(clause.entity("owner").table()).labels();
        if (labels.size() != 1 || !(clause.has("named") || ((Quoted) clause.item("text")).inQuotes())) {
            return null;
        }
        return Clause.join(
                clause.item("owner"),
                clause.filterUnlessNot(new Matches(labels.getFirst().field(), false, text(clause), false)));
    }

    /** Words that are not in quotes are taken for a value only where the column's values are not all known. */
    private static @Nullable List<Item> asTyped(Clause clause, ColumnGuide column) {
        ColumnProfile profile = column.column().profile();
        boolean allKnown = profile != null && profile.coverage() == ColumnProfile.Coverage.ALL;
        if (allKnown && !((Quoted) clause.item("text")).inQuotes()) {
            return null;
        }
        if (column.column().type().isNumber()) {
            return text(clause).matches("-?\\d{1,18}")
                    ? clause.filterUnlessNot(new Compare(
                            column.field(),
                            Operator.EQUAL,
                            new Constant(column.field().table(), new BigDecimal(text(clause)))))
                    : null;
        }
        return clause.filterUnlessNot(new Matches(column.field(), false, text(clause), false));
    }

    private static String text(Clause clause) {
        return clause.item("text") instanceof Value value ? value.typed() : ((Quoted) clause.item("text")).text();
    }

    private static @Nullable List<Item> throughRole(Clause clause) {
        Relationship role = clause.entity("role").role();
        if (role == null || !clause.context().tables().needsNaming(role)) {
            return null;
        }
        Predicate<Item> onTarget = item -> item.tables().allMatch(role.to()::equals);
        if (!Clause.join(clause.items("between"), clause.items("named")).stream()
                .allMatch(onTarget)) {
            return null;
        }
        List<Condition> conditions = clause.items("named", Filter.class).stream()
                .map(Filter::condition)
                .toList();
        List<Item> rest = clause.items("noun").stream()
                .filter(noun -> !onTarget.test(noun) || (noun instanceof Entity entity && entity.role() != null))
                .toList();
        if (role.from().equals(role.to())
                && clause.entity("role").isNoun()
                && Clause.holds(clause.items("between"), Symbol.OF)) {
            // "The manager of Ada" is the row that hers refers to, and not those that refer to hers.
            Relationship back =
                    new Relationship(role.to(), role.toColumns(), role.from(), role.fromColumns(), role.declared());
            return Clause.join(
                    new Entity(role.to(), clause.entity("role").form(), null),
                    new Filter(new Through(back, conditions)),
                    rest);
        }
        return Clause.join(new Filter(new Through(role, conditions)), rest);
    }

    private static @Nullable List<Item> withItsColumn(Clause clause) {
        Condition condition = clause.condition("filter");
        if (!condition.subject().equals(Optional.of(clause.expression("it")))) {
            return null;
        }
        // "Red is not the colour" denies the whole, where "a colour other than red" denies the value.
        return clause.has("not") && clause.match().start("not") > clause.match().start("filter")
                ? List.of(Word.of(Symbol.NOT), clause.item("filter"))
                : clause.filterUnlessNot(condition);
    }

    private static @Nullable List<Item> stock(Clause clause) {
        ColumnGuide column = clause.column("it");
        if (!column.says(WordClass.STOCK) || Clause.holds(clause.before(), Symbol.SUM, Symbol.MOST, Symbol.BOUND)) {
            return null;
        }
        Operator operator = clause.item("state").symbol() == Symbol.IN ? Operator.OVER : Operator.AT_MOST;
        return clause.filterUnlessNot(new Compare(
                column.field(), operator, new Constant(column.field().table(), BigDecimal.ZERO)));
    }

    private static Condition missing(Clause clause) {
        ColumnGuide column = clause.column("it");
        if (column.use() == Use.NUMBER && clause.mentions(Symbol.NOT) && !clause.mentions(Symbol.MISSING)) {
            // "No discount" is a discount of nothing, however that is stored.
            Condition zero = new Compare(
                    column.field(), Operator.EQUAL, new Constant(column.field().table(), BigDecimal.ZERO));
            return new Any(List.of(new Missing(column.field()), zero));
        }
        return new Missing(column.field());
    }
}
