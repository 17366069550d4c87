package dev.plainquery.sqlgen.planner.linking;

import dev.plainquery.catalog.Relationship;
import dev.plainquery.catalog.TableName;
import dev.plainquery.sqlgen.planner.english.Unit;
import dev.plainquery.sqlgen.planner.plan.Condition;
import dev.plainquery.sqlgen.planner.plan.Expression;
import dev.plainquery.sqlgen.planner.plan.Expression.Field;
import dev.plainquery.sqlgen.planner.plan.Operator;
import dev.plainquery.sqlgen.planner.plan.Period;
import dev.plainquery.sqlgen.planner.schema.ColumnGuide;
import dev.plainquery.sqlgen.planner.search.Unreadable;
import java.math.BigDecimal;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A piece of a question that has a meaning. Grammar rules combine the small ones into larger ones. */
public sealed interface Item {
    Symbol symbol();

    /** The tables that it needs. */
    default Stream<TableName> tables() {
        return Stream.empty();
    }

    /** How a table or a column was spoken of. */
    enum Form {
        SINGULAR,
        PLURAL,
        /** "Hired", for a date of hiring. */
        VERB,
        /** "Oldest", for an age. */
        IMPLIED
    }

    /** @param detail what sets it apart among words of its kind: an operator, a direction, a unit of time */
    record Word(Symbol symbol, String detail, String text) implements Item {
        public static final String UP = "up";
        public static final String DOWN = "down";

        public static Word of(Symbol symbol) {
            return new Word(symbol, "", "");
        }

        public boolean isUp() {
            return detail.equals(UP);
        }
    }

    /** @param role the foreign key by whose name it was called */
    record Entity(TableName table, Form form, @Nullable Relationship role) implements Item {
        @Override
        public Symbol symbol() {
            return Symbol.ENTITY;
        }

        @Override
        public Stream<TableName> tables() {
            return role == null ? Stream.of(table) : Stream.of(role.from(), table);
        }

        public boolean isNoun() {
            return form != Form.VERB;
        }
    }

    /** @param qualified whether its table was named with it, as in "customer name" */
    record Attribute(Symbol symbol, Expression expression, Form form, boolean qualified) implements Item {
        public static Attribute of(ColumnGuide column, Form form) {
            Symbol symbol =
                    switch (column.use()) {
                        case NUMBER -> Symbol.AMOUNT;
                        case DATE, YEAR -> Symbol.DATE;
                        case FLAG -> Symbol.FLAG;
                        case KEY -> Symbol.KEY;
                        case TEXT, OPAQUE -> Symbol.TEXT;
                    };
            return new Attribute(symbol, column.field(), form, false);
        }

        public Attribute asQualified() {
            return new Attribute(symbol, expression, form, true);
        }

        public Field field() {
            if (expression instanceof Field field) {
                return field;
            }
            throw new Unreadable("That works on a column only.");
        }

        @Override
        public Stream<TableName> tables() {
            return expression.tables();
        }
    }

    record Measure(Expression total, Form form) implements Item {
        public Measure(Expression total) {
            this(total, Form.SINGULAR);
        }

        @Override
        public Symbol symbol() {
            return Symbol.MEASURE;
        }

        @Override
        public Stream<TableName> tables() {
            return total.tables();
        }
    }

    record Value(Field field, String stored, String typed) implements Item {
        @Override
        public Symbol symbol() {
            return Symbol.VALUE;
        }

        @Override
        public Stream<TableName> tables() {
            return Stream.of(field.table());
        }
    }

    record Numeral(
            BigDecimal number, boolean money, @Nullable Unit unit, String text) implements Item {
        @Override
        public Symbol symbol() {
            return Symbol.NUMERAL;
        }
    }

    /** @param yearGuessed whether the year is only the latest one possible, as for "March" */
    record Dates(Period period, boolean yearGuessed, int start) implements Item {
        @Override
        public Symbol symbol() {
            return Symbol.DATES;
        }
    }

    /** Text that is not known to be a stored value. */
    record Quoted(String text, boolean inQuotes) implements Item {
        @Override
        public Symbol symbol() {
            return Symbol.QUOTED;
        }
    }

    /**
     * Half a comparison: "over 20", "between 5 and 10", "above average".
     *
     * @param number null for the average
     */
    record Bound(
            Operator operator,
            @Nullable Numeral number,
            @Nullable Numeral upper) implements Item {
        @Override
        public Symbol symbol() {
            return Symbol.BOUND;
        }
    }

    record Filter(Condition condition) implements Item {
        @Override
        public Symbol symbol() {
            return Symbol.FILTER;
        }

        @Override
        public Stream<TableName> tables() {
            return Stream.of(condition.table());
        }
    }

    /** @param word which of by, per and each it was asked with */
    record Group(Expression key, Symbol word) implements Item {
        @Override
        public Symbol symbol() {
            return Symbol.GROUP;
        }

        @Override
        public Stream<TableName> tables() {
            return Stream.of(key.table());
        }
    }

    /** "Highest price", "most orders". The word is MOST where the key is to be added up. */
    record Ranked(Expression key, boolean descending, Symbol word, boolean implied) implements Item {
        @Override
        public Symbol symbol() {
            return Symbol.RANKED;
        }

        @Override
        public Stream<TableName> tables() {
            return Stream.of(key.table());
        }
    }

    /**
     * @param rows 0 for the very best and its ties
     * @param ranks whether it says "top" or "bottom", and is not just a number of rows
     */
    record Top(int rows, boolean descending, boolean ranks) implements Item {
        @Override
        public Symbol symbol() {
            return Symbol.LIMIT;
        }
    }

    /** @param explicit whether it says "sorted", and not just "by" */
    record Sorted(Expression key, @Nullable Boolean descending, boolean explicit) implements Item {
        @Override
        public Symbol symbol() {
            return Symbol.SORTED;
        }

        @Override
        public Stream<TableName> tables() {
            return Stream.of(key.table());
        }
    }
}
