package dev.plainquery.sqlgen.planner.grammar;

import dev.plainquery.catalog.ValueType;
import dev.plainquery.sqlgen.planner.english.WordClass;
import dev.plainquery.sqlgen.planner.linking.Item;
import dev.plainquery.sqlgen.planner.linking.Item.Attribute;
import dev.plainquery.sqlgen.planner.linking.Item.Entity;
import dev.plainquery.sqlgen.planner.linking.Item.Filter;
import dev.plainquery.sqlgen.planner.linking.Item.Form;
import dev.plainquery.sqlgen.planner.linking.Item.Group;
import dev.plainquery.sqlgen.planner.linking.Item.Measure;
import dev.plainquery.sqlgen.planner.linking.Item.Ranked;
import dev.plainquery.sqlgen.planner.linking.Item.Word;
import dev.plainquery.sqlgen.planner.linking.Symbol;
import dev.plainquery.sqlgen.planner.plan.CalendarUnit;
import dev.plainquery.sqlgen.planner.plan.Condition.During;
import dev.plainquery.sqlgen.planner.plan.Expression;
import dev.plainquery.sqlgen.planner.plan.Expression.Bucket;
import dev.plainquery.sqlgen.planner.plan.Expression.Field;
import dev.plainquery.sqlgen.planner.plan.Period;
import dev.plainquery.sqlgen.planner.schema.ColumnGuide;
import dev.plainquery.sqlgen.planner.schema.ColumnGuide.Use;
import dev.plainquery.sqlgen.planner.search.Unreadable;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** "By city", "per month", "for each customer". */
final class GroupingRules {
    private static final long DAYS_OF_A_SHORT_PERIOD = 62;

    static final List<Rule> RULES = List.of(
            new Rule("by month of birth", "unit:UNIT OF? date:DATE", GroupingRules::namedDate),
            new Rule("by order date month", "date:DATE unit:UNIT", GroupingRules::namedDate),
            new Rule(
                    "monthly",
                    "unit:PERIODIC",
                    clause -> List.of(new Group(bucket(clause, TimeFields.usual(clause)), Symbol.BY))),
            new Rule(
                    "month",
                    "unit:UNIT",
                    clause -> List.of(new Attribute(
                            Symbol.DATE,
                            bucket(clause, TimeFields.usual(clause)),
                            clause.word("unit").text().endsWith("s") ? Form.PLURAL : Form.SINGULAR,
                            false))),
            new Rule(
                    "for each country",
                    "BY? how:(EACH|PER) (OF THEM)? DISTINCT? kept:(FILTER*) key:(ENTITY|attribute)",
                    GroupingRules::group),
            new Rule(
                    "by country",
                    "(?<!VERB|HAPPEN) how:BY THEIR? kept:() key:(ENTITY|attribute)",
                    GroupingRules::groupBy),
            new Rule("made by year", "how:BY THEIR? kept:() key:attribute", GroupingRules::group),
            new Rule(
                    "by country and city",
                    "first:GROUP (AND|comma:COMMA AND?) kept:() key:(ENTITY|TEXT|DATE|KEY|FLAG) (?!OF|attribute)",
                    GroupingRules::another),
            new Rule(
                    "for each of them",
                    "EACH (OF? THEM)? (?!ENTITY)",
                    clause -> Optional.ofNullable(clause.context().previous())
                            .map(previous ->
                                    List.<Item>of(Word.of(Symbol.THEM), new Group(previous.topic(), Symbol.EACH)))
                            .orElse(null)),
            new Rule(
                    "the regions and the total for each",
                    "EACH (OF THEM)? (?=STOP|COMMA|FOR|$)",
                    clause ->
                            Clause.holds(clause.before(), Symbol.TEXT, Symbol.KEY, Symbol.ENTITY) ? List.of() : null));

    private GroupingRules() {}

    private static @Nullable List<Item> namedDate(Clause clause) {
        return clause.expression("date") instanceof Field date
                ? List.of(new Attribute(Symbol.DATE, bucket(clause, date), Form.SINGULAR, false))
                : null;
    }

    private static Expression bucket(Clause clause, Field date) {
        String unit = clause.word("unit").detail();
        ColumnGuide column = clause.schema().guide(date);
        if (column.use() == Use.YEAR) {
            if (!unit.equals(CalendarUnit.YEAR.name()) && !unit.equals("trend")) {
                throw new Unreadable("Only the year is stored in " + column.words() + ".");
            }
            return date;
        }
        return new Bucket(date, unit.equals("trend") ? trendUnit(clause) : CalendarUnit.valueOf(unit));
    }

    private static CalendarUnit trendUnit(Clause clause) {
        boolean brief = Clause.only(clause.all(), Filter.class).stream()
                .anyMatch(filter -> filter.condition()
                                instanceof
                                During(Field ignored, Period(LocalDate from, LocalDate until, CalendarUnit unit))
                        && from != null
                        && until != null
                        && from.plusDays(DAYS_OF_A_SHORT_PERIOD).isAfter(until));
        return brief ? CalendarUnit.DAY : CalendarUnit.MONTH;
    }

    private static List<Item> group(Clause clause) {
        Word how = clause.word("how");
        Symbol word = how.detail().equals("by") ? Symbol.BY : how.symbol();
        return Clause.join(new Group(key(clause), word), clause.items("kept"));
    }

    /** In "books by authors over 30", the authors write; they do not split up a total. */
    private static @Nullable List<Item> groupBy(Clause clause) {
        if (clause.item("key") instanceof Entity entity) {
            boolean described = clause.after().stream()
                    .dropWhile(Word.class::isInstance)
                    .limit(1)
                    .anyMatch(item -> item instanceof Ranked
                            || (item instanceof Filter filter
                                    && filter.condition().table().equals(entity.table())));
            boolean named =
                    Clause.holds(clause.after().stream().limit(1).toList(), Symbol.FILTER, Symbol.THAT, Symbol.HAVE);
            boolean afterVerb =
                    !clause.before().isEmpty() && clause.before().getLast() instanceof Entity verb && !verb.isNoun();
            boolean totalled = Clause.only(clause.all(), Measure.class).stream()
                    .anyMatch(measure -> measure.total().table().equals(entity.table()));
            if (((totalled || clause.mentions(Symbol.GROUP)) && entity.form() == Form.PLURAL)
                    || (described && (named || entity.form() == Form.PLURAL))
                    || (afterVerb && entity.form() == Form.PLURAL)) {
                return null;
            }
        }
        return group(clause);
    }

    private static @Nullable List<Item> another(Clause clause) {
        Group first = (Group) clause.item("first");
        boolean goesOn = first.word() != Symbol.VERSUS
                && !(first.word() == Symbol.EACH
                        && (clause.has("comma") || !Clause.holds(clause.before(), Symbol.MEASURE)));
        return goesOn ? List.of(first, new Group(key(clause), first.word())) : null;
    }

    private static Expression key(Clause clause) {
        if (clause.item("key") instanceof Entity verb && !verb.isNoun()) {
            throw Unreadable.loosely("I could not tell what to group by.");
        }
        Expression key = clause.expression("key");
        if (key instanceof Field field) {
            ColumnGuide column = clause.schema().guide(field);
            if (column.use() == Use.OPAQUE
                    || (column.use() == Use.NUMBER
                            && (column.says(WordClass.MONEY) || column.says(WordClass.QUANTITY))
                            && clause.context().previous() != null)) {
                throw new Unreadable("Rows cannot be grouped by " + column.words() + ".");
            }
            if (column.use() == Use.DATE && column.column().type() != ValueType.DATE) {
                return new Bucket(field, CalendarUnit.DAY);
            }
        }
        return key;
    }
}
