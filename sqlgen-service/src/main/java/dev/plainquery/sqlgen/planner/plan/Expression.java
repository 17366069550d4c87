package dev.plainquery.sqlgen.planner.plan;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.plainquery.catalog.TableName;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Something that a plan can show, group by, compare or sort on. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
@JsonSubTypes({
    @JsonSubTypes.Type(Expression.Field.class), @JsonSubTypes.Type(Expression.Rows.class),
            @JsonSubTypes.Type(Expression.Bucket.class),
    @JsonSubTypes.Type(Expression.Product.class), @JsonSubTypes.Type(Expression.Formula.class),
            @JsonSubTypes.Type(Expression.Metric.class),
    @JsonSubTypes.Type(Expression.Aggregate.class), @JsonSubTypes.Type(Expression.PerRow.class),
            @JsonSubTypes.Type(Expression.Overall.class),
    @JsonSubTypes.Type(Expression.Percent.class), @JsonSubTypes.Type(Expression.Share.class),
            @JsonSubTypes.Type(Expression.Constant.class)
})
public sealed interface Expression {
    /** The table whose rows give it its value. */
    TableName table();

    /** That table, and any whose rows it totals. */
    default Stream<TableName> tables() {
        if (this instanceof PerRow each) {
            return Stream.of(each.table(), each.total().table());
        }
        return this instanceof Aggregate total ? total.argument().tables() : Stream.of(table());
    }

    /** Whether it is one figure for many rows. */
    default boolean isTotal() {
        return this instanceof Aggregate || this instanceof Metric || this instanceof Percent || this instanceof Share;
    }

    record Field(TableName table, String column) implements Expression {}

    /** The things that a table's rows stand for: shown by their names, grouped and counted by their keys. */
    record Rows(TableName table) implements Expression {}

    record Bucket(Field date, CalendarUnit unit) implements Expression {
        @Override
        public TableName table() {
            return date.table();
        }
    }

    record Product(Field quantity, Field price) implements Expression {
        @Override
        public TableName table() {
            return quantity.table();
        }
    }

    /** A glossary term that is defined for each row. The definition is looked up when the SQL is written. */
    record Formula(TableName table, String term) implements Expression {}

    /** A glossary term that is defined as an aggregate. */
    record Metric(TableName table, String term) implements Expression {}

    /**
     * @param only the rows that count towards this figure, where the others count towards its neighbours
     * @param name what people call it, such as revenue
     */
    record Aggregate(
            Reduction reduction,
            Expression argument,
            @Nullable Condition only,
            @Nullable String name) implements Expression {
        public Aggregate(Reduction reduction, Expression argument) {
            this(reduction, argument, null, null);
        }

        public static Aggregate countOf(TableName table) {
            return new Aggregate(Reduction.COUNT, new Rows(table));
        }

        public Aggregate onlyWhere(Condition condition) {
            return new Aggregate(reduction, argument, condition, name);
        }

        @Override
        public TableName table() {
            return argument.table();
        }
    }

    /** For each row of a table, a total over the rows related to it that meet the conditions. */
    record PerRow(TableName table, Expression total, List<Condition> conditions) implements Expression {}

    /** A total over the rows that meet these conditions, whatever the rest of the plan asks. */
    record Overall(Expression total, List<Condition> conditions) implements Expression {
        @Override
        public TableName table() {
            return total.table();
        }
    }

    record Percent(Expression part, Expression whole) implements Expression {
        @Override
        public TableName table() {
            return whole.table();
        }
    }

    /** A group's total as a percentage of all the groups'. */
    record Share(Expression total) implements Expression {
        @Override
        public TableName table() {
            return total.table();
        }
    }

    /** A number, with the table of what it is compared with. */
    record Constant(TableName table, BigDecimal number) implements Expression {}
}
