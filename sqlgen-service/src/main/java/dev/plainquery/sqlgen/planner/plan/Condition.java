package dev.plainquery.sqlgen.planner.plan;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.plainquery.catalog.Relationship;
import dev.plainquery.catalog.TableName;
import dev.plainquery.sqlgen.planner.plan.Expression.Field;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A test of a table's rows. Put to a row that has many of those, it asks whether any of them passes. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
@JsonSubTypes({
    @JsonSubTypes.Type(Condition.Compare.class), @JsonSubTypes.Type(Condition.OneOf.class),
            @JsonSubTypes.Type(Condition.Matches.class),
    @JsonSubTypes.Type(Condition.Missing.class), @JsonSubTypes.Type(Condition.During.class),
            @JsonSubTypes.Type(Condition.Holds.class),
    @JsonSubTypes.Type(Condition.Defined.class), @JsonSubTypes.Type(Condition.Related.class),
            @JsonSubTypes.Type(Condition.Some.class),
    @JsonSubTypes.Type(Condition.Through.class), @JsonSubTypes.Type(Condition.Among.class),
            @JsonSubTypes.Type(Condition.Both.class),
    @JsonSubTypes.Type(Condition.Not.class), @JsonSubTypes.Type(Condition.Any.class),
            @JsonSubTypes.Type(Condition.All.class)
})
public sealed interface Condition {
    /** The table that is tested; the first of them, where the parts test several. */
    default TableName table() {
        return subject()
                .map(Expression::table)
                .orElseGet(() -> parts().getFirst().table());
    }

    /** The conditions that it combines. */
    default List<Condition> parts() {
        return List.of();
    }

    /** The one thing that is tested, if all its parts test the same. */
    default Optional<Expression> subject() {
        List<Optional<Expression>> subjects =
                parts().stream().map(Condition::subject).distinct().toList();
        return subjects.size() == 1 ? subjects.getFirst() : Optional.empty();
    }

    /** Whether it tests groups, not rows. */
    default boolean isOnTotal() {
        return parts().isEmpty()
                ? subject().filter(Expression::isTotal).isPresent()
                : parts().stream().anyMatch(Condition::isOnTotal);
    }

    /** The same condition, with each simple part of it replaced. */
    default Condition mapped(UnaryOperator<Condition> change) {
        List<Condition> changed =
                parts().stream().map(part -> part.mapped(change)).toList();
        if (this instanceof Not) {
            return new Not(changed.getFirst());
        }
        if (this instanceof Both) {
            return new Both(changed);
        }
        if (this instanceof Any) {
            return new Any(changed);
        }
        return this instanceof All ? new All(changed) : change.apply(this);
    }

    /** A test of one expression. */
    sealed interface Simple extends Condition {
        Expression tested();

        @Override
        default Optional<Expression> subject() {
            return Optional.of(tested());
        }
    }

    record Compare(Expression tested, Operator operator, Expression with) implements Simple {}

    /** The values are spelt as they are stored. */
    record OneOf(Field tested, List<String> values) implements Simple {}

    /** Letter case does not count. */
    record Matches(Field tested, boolean anyStart, String text, boolean anyEnd) implements Simple {}

    record Missing(Field tested) implements Simple {}

    record During(Field tested, Period period) implements Simple {}

    /** A boolean column is true. */
    record Holds(Field tested) implements Simple {}

    /** A glossary term for a kind of row. */
    record Defined(TableName table, String term) implements Condition {}

    /** There is a related row of this table. */
    record Related(TableName table) implements Condition {}

    /** A row of the table has related rows that meet all these conditions at once, whatever other rows do. */
    record Some(TableName table, List<Condition> conditions) implements Condition {}

    /** The row that one particular foreign key leads to meets the conditions. */
    record Through(Relationship role, List<Condition> conditions) implements Condition {
        @Override
        public Optional<Expression> subject() {
            return Optional.of(new Field(role.from(), role.fromColumns().getFirst()));
        }
    }

    /** The row is among those that another plan selects. */
    record Among(TableName table, Plan plan) implements Condition {}

    /** Each part is met, though not by the same related row. */
    record Both(List<Condition> parts) implements Condition {}

    /** True also where the condition is unknown because a value is missing. */
    record Not(Condition negated) implements Condition {
        @Override
        public List<Condition> parts() {
            return List.of(negated);
        }
    }

    record Any(List<Condition> parts) implements Condition {}

    record All(List<Condition> parts) implements Condition {}
}
