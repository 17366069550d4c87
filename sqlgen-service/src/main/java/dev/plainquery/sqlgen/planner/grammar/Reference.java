package dev.plainquery.sqlgen.planner.grammar;

import dev.plainquery.sqlgen.planner.linking.Item;
import dev.plainquery.sqlgen.planner.linking.Item.Attribute;
import dev.plainquery.sqlgen.planner.linking.Item.Entity;
import dev.plainquery.sqlgen.planner.linking.Item.Form;
import dev.plainquery.sqlgen.planner.linking.Item.Word;
import dev.plainquery.sqlgen.planner.linking.Symbol;
import dev.plainquery.sqlgen.planner.plan.Condition.Related;
import dev.plainquery.sqlgen.planner.plan.Expression.Field;
import dev.plainquery.sqlgen.planner.plan.Request;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** How a question leans on the one before it. */
public enum Reference {
    /** It has no word that points back. */
    NONE,
    /** "What about France?", "only 2024": it changes a part. */
    EDITS,
    /** "Of those", "also", "their names": it goes on from the last answer's rows. */
    CONTINUES;

    /** Judged before any rule has consumed the small words. */
    static Reference of(List<Item> items) {
        if (Clause.holds(items, Symbol.ABOUT)
                || Clause.holds(items.stream().limit(1).toList(), Symbol.ONLY)) {
            return EDITS;
        }
        if (IntStream.range(0, items.size())
                .anyMatch(index ->
                        pointsOut(items.subList(0, index), items.get(index), items.subList(index + 1, items.size())))) {
            return CONTINUES;
        }
        return Clause.holds(items.stream().limit(1).toList(), Symbol.AND, Symbol.BUT) ? EDITS : NONE;
    }

    /** Whether it makes sense after the last answer, even if a question in between got none. */
    public static boolean onlyEdits(List<Item> items) {
        return of(items) == EDITS || (of(items) == NONE && !Clause.holds(items, Symbol.ASK, Symbol.WH, Symbol.COUNT));
    }

    /**
     * Whether a question that can stand alone may as well be about the last answer's rows: it asks for columns and
     * does not say whose, or it has a "those" that either question could explain.
     */
    public static boolean mayContinue(List<Item> items, Request alone, Request previous) {

        boolean sameTables = previous.allTables().contains(alone.mainTable());
        if (items.stream().anyMatch(Reference::isPointing)) {
            return sameTables;
        }
        boolean namesThings = IntStream.range(0, items.size())
                .anyMatch(index -> items.get(index) instanceof Entity
                        && !Clause.holds(
                                items.stream().skip(index + 1L).limit(1).toList(),
                                Symbol.TEXT,
                                Symbol.KEY,
                                Symbol.POSSESSIVE));
        // After a list, "the price of each book" and "the average price" are as likely to be about that list.
        boolean ofTheList = alone.mainTable().equals(previous.subject())
                && !previous.hasTotals()
                && (!namesThings || Clause.holds(items, Symbol.EACH))
                && alone.groups().isEmpty();
        boolean singular = Clause.only(items, Attribute.class).stream().noneMatch(it -> it.form() == Form.PLURAL);
        boolean bareColumns = !namesThings
                && (sameTables || singular)
                && alone.shown().stream().allMatch(Field.class::isInstance);
        return (ofTheList || bareColumns)
                && alone.conditions().stream().allMatch(Related.class::isInstance)
                && alone.ranking() == null;
    }

    private static boolean isPointing(Item item) {
        return item instanceof Word word && word.detail().equals("pointing");
    }

    /** Whether a word refers to something that the question itself has not named. */
    private static boolean pointsOut(List<Item> before, Item item, List<Item> after) {
        if (item.symbol() == Symbol.ALSO) {
            return !Clause.holds(before, Symbol.STOP, Symbol.AND, Symbol.BUT);
        }
        if (item.symbol() == Symbol.EACH && after.stream().allMatch(next -> next.symbol() == Symbol.STOP)) {
            return !Clause.holds(before, Symbol.ENTITY);
        }
        if (item.symbol() != Symbol.THEM && item.symbol() != Symbol.THEIR) {
            return false;
        }
        Optional<Item> noun = after.stream()
                .dropWhile(next -> next.symbol() == Symbol.VALUE)
                .findFirst()
                .filter(next -> next instanceof Entity || next.symbol() == Symbol.TEXT);
        boolean pointing = isPointing(item);
        if (pointing && noun.isPresent()) {
            return before.stream()
                    .filter(earlier -> earlier instanceof Entity || earlier instanceof Attribute)
                    .noneMatch(earlier -> Clause.expressionOf(earlier).equals(Clause.expressionOf(noun.get())));
        }
        if (pointing && after.stream().allMatch(Word.class::isInstance)) {
            return true;
        }
        // In "the cities they live in", they are not the cities.
        int candidates = before.size() - (item.symbol() == Symbol.THEM && !pointing ? 1 : 0);
        return IntStream.range(0, candidates).noneMatch(index -> isAntecedent(before, index));
    }

    private static boolean isAntecedent(List<Item> items, int index) {
        Item item = items.get(index);
        if (!(item instanceof Attribute attribute)) {
            return item instanceof Item.Value || (item instanceof Entity entity && entity.isNoun());
        }
        // "Which regions are they in?" does not ask where regions are; "regions and their sizes" does.
        List<Item> since = items.subList(index + 1, items.size());
        boolean described = attribute.form() == Form.PLURAL
                && Clause.holds(since, Symbol.AND, Symbol.HAVE, Symbol.THAT, Symbol.BY, Symbol.COMMA)
                && !Clause.holds(since, Symbol.OF, Symbol.FOR);
        return attribute.qualified()
                || (attribute.symbol() == Symbol.TEXT
                        && (described || Clause.holds(items.subList(0, index), Symbol.EACH)));
    }
}
