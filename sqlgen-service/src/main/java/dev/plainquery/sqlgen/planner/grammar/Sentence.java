package dev.plainquery.sqlgen.planner.grammar;

import dev.plainquery.catalog.Relationship;
import dev.plainquery.sqlgen.planner.linking.Item;
import dev.plainquery.sqlgen.planner.linking.Item.Attribute;
import dev.plainquery.sqlgen.planner.linking.Item.Bound;
import dev.plainquery.sqlgen.planner.linking.Item.Dates;
import dev.plainquery.sqlgen.planner.linking.Item.Entity;
import dev.plainquery.sqlgen.planner.linking.Item.Filter;
import dev.plainquery.sqlgen.planner.linking.Item.Form;
import dev.plainquery.sqlgen.planner.linking.Item.Group;
import dev.plainquery.sqlgen.planner.linking.Item.Measure;
import dev.plainquery.sqlgen.planner.linking.Item.Numeral;
import dev.plainquery.sqlgen.planner.linking.Item.Quoted;
import dev.plainquery.sqlgen.planner.linking.Item.Ranked;
import dev.plainquery.sqlgen.planner.linking.Item.Sorted;
import dev.plainquery.sqlgen.planner.linking.Item.Top;
import dev.plainquery.sqlgen.planner.linking.Item.Value;
import dev.plainquery.sqlgen.planner.linking.Item.Word;
import dev.plainquery.sqlgen.planner.linking.Symbol;
import dev.plainquery.sqlgen.planner.plan.Condition;
import dev.plainquery.sqlgen.planner.plan.Condition.Both;
import dev.plainquery.sqlgen.planner.plan.Condition.During;
import dev.plainquery.sqlgen.planner.plan.Condition.Related;
import dev.plainquery.sqlgen.planner.plan.Condition.Some;
import dev.plainquery.sqlgen.planner.plan.Expression;
import dev.plainquery.sqlgen.planner.plan.Expression.Aggregate;
import dev.plainquery.sqlgen.planner.plan.Expression.Bucket;
import dev.plainquery.sqlgen.planner.plan.Expression.Field;
import dev.plainquery.sqlgen.planner.plan.Expression.Rows;
import dev.plainquery.sqlgen.planner.plan.Reduction;
import dev.plainquery.sqlgen.planner.search.Unreadable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives each item that the rules have left its place in the question. An item that has none ends the attempt. */
final class Sentence {
    private static final Set<Symbol> OPENS_A_LIST = Set.of(
            Symbol.ASK,
            Symbol.THEIR,
            Symbol.POSSESSIVE,
            Symbol.STOP,
            Symbol.ALSO,
            Symbol.ABOUT,
            Symbol.DETAILS,
            Symbol.SORT,
            Symbol.VERSUS);
    private static final Set<Symbol> KEEPS_A_LIST = Set.of(
            Symbol.AND,
            Symbol.COMMA,
            Symbol.DISTINCT,
            Symbol.A,
            Symbol.BOTH,
            Symbol.NEW,
            Symbol.ONLY,
            Symbol.EXTREMES,
            Symbol.SHARE);
    private static final Set<Symbol> HARMLESS = Set.of(
            Symbol.IS,
            Symbol.HAVE,
            Symbol.VERB,
            Symbol.HAPPEN,
            Symbol.OF,
            Symbol.FOR,
            Symbol.IN,
            Symbol.FROM,
            Symbol.TO,
            Symbol.AS,
            Symbol.THAT,
            Symbol.THEM,
            Symbol.BY,
            Symbol.BUT,
            Symbol.EVEN_NONE,
            Symbol.IN_TOTAL,
            Symbol.DIRECTION);

    final List<Expression> shown = new ArrayList<>();
    final List<Attribute> attributes = new ArrayList<>();
    final List<Group> groups = new ArrayList<>();
    final List<Condition> conditions = new ArrayList<>();
    final List<Sorted> sorts = new ArrayList<>();

    private final List<Item> items;
    private final Context context;
    private @Nullable Entity subject;
    private boolean listing = true;

    Sentence(List<Item> items, Context context) {
        this.items = items;
        this.context = context;
        for (int index = 0; index < items.size(); index++) {
            place(index);
        }
        checkVerbs();
    }

    List<Item> items() {
        return items;
    }

    /** The things that were asked for, or that the columns asked for belong to. */
    Optional<Entity> subject() {
        return Optional.ofNullable(subject);
    }

    boolean has(Symbol... symbols) {
        return Clause.holds(items, symbols);
    }

    Optional<Word> word(Symbol symbol) {
        return Clause.only(items, Word.class).stream()
                .filter(word -> word.symbol() == symbol)
                .findFirst();
    }

    private void place(int index) {
        switch (items.get(index)) {
            case Word word -> placeWord(word, index);
            case Entity entity -> placeEntity(entity, index);
            case Attribute attribute -> placeAttribute(attribute, index);
            case Measure measure -> {
                shown.add(measure.total());
                listing = false;
            }
            case Filter filter -> conditions.add(filter.condition());
            case Group group -> {
                groups.add(group);
                listing = shown.isEmpty();
            }
            case Sorted sorted -> sorts.add(sorted);
            case Ranked ranked -> {}
            case Top top -> {}
            case Numeral numeral -> throw unplaced(numeral.text());
            case Quoted quoted -> throw new Unreadable("I found no \"" + quoted.text() + "\" in this database.");
            case Value value -> throw unplaced(value.typed());
            case Dates dates -> throw new Unreadable("I could not tell which date is meant.");
            case Bound bound -> throw new Unreadable("I could not tell which number is compared.");
        }
    }

    private void placeWord(Word word, int index) {
        Symbol symbol = word.symbol();
        if (OPENS_A_LIST.contains(symbol)) {
            boolean possesses = symbol == Symbol.THEIR
                    && follows(index, Symbol.OF, Symbol.FOR, Symbol.IN, Symbol.FROM, Symbol.AS, Symbol.TO);
            listing = shown.isEmpty() || (symbol != Symbol.DETAILS && !possesses);
        } else if (HARMLESS.contains(symbol)) {
            // "What is the ...", "details of the ...", "in France, which ..."
            listing &= shown.isEmpty()
                    && (has(Symbol.DETAILS)
                            || Clause.holds(List.of(word), Symbol.IS, Symbol.OF, Symbol.FOR, Symbol.THEM));
        } else if (symbol == Symbol.COMMA) {
            listing |= shown.isEmpty();
        } else if (!KEEPS_A_LIST.contains(symbol)) {
            throw unplaced(word.text());
        }
        if (symbol == Symbol.VERSUS && !isComparison(index)) {
            throw new Unreadable("I could not tell what is to be compared with what.");
        }
        if (symbol == Symbol.BOTH
                && Clause.only(items, Filter.class).stream().noneMatch(filter -> filter.condition() instanceof Both)
                && !Clause.holds(items.subList(index, items.size()), Symbol.AND)
                && !Clause.holds(items.stream().skip(index + 1L).limit(1).toList(), Symbol.VERB)) {
            throw unplaced(word.text());
        }
        if (symbol == Symbol.BY
                && (index + 1 == items.size() || items.get(index + 1).symbol() == Symbol.STOP)) {
            throw unplaced(word.text());
        }
    }

    /** "Revenue vs last year" leaves one side unsaid. */
    private boolean isComparison(int index) {
        List<Group> sides = Clause.only(items, Group.class);
        return sides.stream().anyMatch(group -> group.word() == Symbol.VERSUS)
                || (index == 0
                        ? !sides.isEmpty()
                                && items.get(0) instanceof Word word
                                && word.text().equalsIgnoreCase("compare")
                        : items.get(index - 1) instanceof Measure
                                && index + 1 < items.size()
                                && items.get(index + 1) instanceof Measure);
    }

    private void placeEntity(Entity entity, int index) {
        boolean counts = index + 1 < items.size()
                && items.get(index + 1) instanceof Measure measure
                && measure.total() instanceof Aggregate total
                && total.reduction().counts();
        if (counts && entity.form() == Form.SINGULAR) {
            throw unplaced("");
        }
        requireRole(entity, index);
        // "Names of captains and the voyages they made" lists both; "countries with lakes and rivers" lists neither.
        boolean alongside = follows(index, Symbol.AND, Symbol.COMMA)
                && !Clause.holds(items.subList(0, index), Symbol.HAVE, Symbol.THAT, Symbol.VERB, Symbol.BOTH)
                && !shown.isEmpty();
        if (alongside
                && entity.isNoun()
                && !attributes.isEmpty()
                && subject != null
                && !shown.contains(new Rows(subject.table()))
                && items.get(index - 1).symbol() != Symbol.THEIR
                && !Clause.holds(items.subList(index, items.size()), Symbol.THEM)) {
            throw new Unreadable("I cannot list the same column of two tables.");
        }
        boolean joinsList = (alongside
                        || (listing
                                && (shown.isEmpty()
                                        || follows(
                                                index,
                                                Symbol.AND,
                                                Symbol.COMMA,
                                                Symbol.THEIR,
                                                Symbol.ASK,
                                                Symbol.POSSESSIVE))))
                && !(shown.isEmpty() && isIntroduction(index));
        if (entity.isNoun() && joinsList) {
            shown.add(new Rows(entity.table()));
            subject = subject == null && attributes.isEmpty() ? entity : subject;
            listing = false;
            return;
        }
        boolean owns = subject == null
                && entity.isNoun()
                && !shown.isEmpty()
                && shown.stream().noneMatch(Expression::isTotal)
                && follows(index, Symbol.OF, Symbol.FOR)
                && Clause.only(items.subList(0, index), Entity.class).stream().noneMatch(Entity::isNoun);
        if (owns || hasOneOfTheSubject(entity, index)) {
            subject = entity;
        }
        conditions.add(new Related(entity.table()));
        listing &= shown.isEmpty() && entity.isNoun();
    }

    /** "Destination depots" are only those that something goes to. */
    private void requireRole(Entity entity, int index) {
        Relationship role = entity.role();
        if (role == null || !entity.isNoun() || role.from().equals(role.to())) {
            return;
        }
        if (index + 1 < items.size() && items.get(index + 1) instanceof Entity next && next.isNoun()) {
            throw unplaced("");
        }
        conditions.add(new Related(role.from()));
    }

    /** "The genre of the books over $20" is asked of each book, as a column would be. */
    private boolean hasOneOfTheSubject(Entity entity, int index) {
        return index > 1
                && entity.isNoun()
                && shown.size() == 1
                && items.get(index - 2) instanceof Entity asked
                && asked.equals(subject)
                && asked.form() == Form.SINGULAR
                && follows(index, Symbol.OF, Symbol.FOR)
                && !has(Symbol.RANKED, Symbol.LIMIT, Symbol.GROUP, Symbol.DETAILS)
                && context.fansOut(asked.table(), entity.table())
                && !context.fansOut(entity.table(), asked.table());
    }

    /** "For the countries founded before 1930, what is ..." only sets the scene. */
    private boolean isIntroduction(int index) {
        return Clause.holds(items.subList(0, 1), Symbol.FOR, Symbol.IN, Symbol.OF, Symbol.FROM)
                && !Clause.holds(items.subList(0, index), Symbol.ASK)
                && Clause.holds(
                        items.subList(index, items.size()), Symbol.MEASURE, Symbol.AMOUNT, Symbol.TEXT, Symbol.DATE);
    }

    private void placeAttribute(Attribute attribute, int index) {
        Expression column = attribute.expression();
        Item next = index + 1 < items.size() ? items.get(index + 1) : Word.of(Symbol.STOP);
        if (attribute.symbol() == Symbol.AMOUNT
                && (next instanceof Attribute
                        || next instanceof Measure
                        || (next instanceof Entity entity && entity.isNoun()))) {
            // Two nouns in a row are one thing, as in "stock value", and not the two of them.
            throw unplaced("");
        }
        // In "that have 2 shops and stock over 9 brands", a second verb follows the "and".
        boolean verb = next instanceof Filter
                && index > 1
                && items.get(index - 2) instanceof Filter
                && Clause.holds(items.subList(0, index), Symbol.THAT);
        boolean added = listing
                || (follows(index, Symbol.AND, Symbol.COMMA) && !verb)
                || (follows(index, Symbol.HAVE) && isWith(index) && !(next instanceof Filter));
        boolean echo = Clause.only(items, Filter.class).stream().anyMatch(filter -> tests(filter.condition(), column))
                || groups.stream().anyMatch(group -> group.key().equals(column))
                || Clause.only(items, Group.class).stream()
                        .anyMatch(group -> group.key() instanceof Bucket bucket
                                && bucket.date().equals(column));
        if (added
                && !(echo && !shown.isEmpty() && follows(index, Symbol.FILTER))
                && attribute.form() != Form.IMPLIED
                && (attribute.form() != Form.VERB
                        || (attribute.symbol() == Symbol.AMOUNT && !echo && shown.isEmpty()))) {
            shown.add(column);
            attributes.add(attribute);
            listing = true;
        } else if (!echo && !shown.contains(column) && !(attribute.form() == Form.VERB && isTotalled(column))) {
            throw unplaced(
                    column instanceof Field field
                            ? context.schema().guide(field).words()
                            : column instanceof Bucket bucket ? bucket.unit().words() : "");
        }
    }

    private boolean isTotalled(Expression column) {
        return shown.stream()
                .anyMatch(
                        it -> (it instanceof Aggregate total && total.argument().equals(column))
                                || (it instanceof Bucket bucket && bucket.date().equals(column)));
    }

    private static boolean tests(Condition condition, Expression column) {
        return condition.subject().filter(column::equals).isPresent()
                || (condition instanceof Some some ? some.conditions() : condition.parts())
                        .stream().anyMatch(part -> tests(part, column));
    }

    private boolean isWith(int index) {
        return items.get(index - 1) instanceof Word word && word.text().equalsIgnoreCase("with");
    }

    /** Whether one of these comes before an item, but for the words that describe it. */
    private boolean follows(int index, Symbol... symbols) {
        return items.subList(0, index).reversed().stream()
                .dropWhile(item -> !Arrays.asList(symbols).contains(item.symbol())
                        && Clause.holds(
                                List.of(item),
                                Symbol.FILTER,
                                Symbol.RANKED,
                                Symbol.LIMIT,
                                Symbol.DISTINCT,
                                Symbol.A,
                                Symbol.THEM,
                                Symbol.NEW))
                .limit(1)
                .anyMatch(item -> Arrays.asList(symbols).contains(item.symbol()));
    }

    /** A verb such as "own" says only that two things are related; with nothing to relate, it says something else. */
    private void checkVerbs() {
        long things = items.stream()
                .filter(item -> !(item instanceof Word
                        || (item instanceof Filter filter && filter.condition() instanceof During)))
                .count();
        boolean ofValues = shown.stream()
                .anyMatch(it -> it instanceof Aggregate total && total.reduction() == Reduction.COUNT_DISTINCT);
        Optional<Word> verb = word(Symbol.VERB);
        if (verb.isPresent() && things < 2 && !ofValues && context.previous() == null) {
            throw unplaced(verb.get().text());
        }
        boolean dated = conditions.stream()
                        .anyMatch(condition ->
                                condition.subject().filter(this::isTime).isPresent())
                || groups.stream().anyMatch(group -> isTime(group.key()))
                || shown.stream().anyMatch(this::isTime);
        if (has(Symbol.NEW) && !dated) {
            throw new Unreadable("I could not tell since when something counts as new.");
        }
    }

    private boolean isTime(Expression expression) {
        return expression instanceof Bucket
                || (expression instanceof Field field
                        && context.schema().guide(field).isTime());
    }

    private static Unreadable unplaced(String words) {
        return Unreadable.loosely(
                words.isEmpty()
                        ? "I could not fit its parts together."
                        : "I could not tell how \"" + words + "\" fits in.");
    }
}
