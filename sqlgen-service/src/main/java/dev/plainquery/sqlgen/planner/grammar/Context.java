package dev.plainquery.sqlgen.planner.grammar;

import dev.plainquery.catalog.TableName;
import dev.plainquery.sqlgen.planner.english.WordClass;
import dev.plainquery.sqlgen.planner.plan.Expression;
import dev.plainquery.sqlgen.planner.plan.Expression.Bucket;
import dev.plainquery.sqlgen.planner.plan.Expression.Field;
import dev.plainquery.sqlgen.planner.plan.Expression.Rows;
import dev.plainquery.sqlgen.planner.plan.Request;
import dev.plainquery.sqlgen.planner.schema.Neighbourhood;
import dev.plainquery.sqlgen.planner.schema.Schema;
import dev.plainquery.sqlgen.planner.schema.TableGuide;
import dev.plainquery.sqlgen.planner.schema.Trade;
import dev.plainquery.sqlgen.planner.search.Choices;
import dev.plainquery.sqlgen.planner.search.Choices.Option;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the rules of one attempt can consult besides the items. */
record Context(
        Neighbourhood tables,
        JoinFinder joins,
        Choices choices,
        @Nullable Request previous) {
    Schema schema() {
        return tables.schema();
    }

    TableGuide guide(TableName table) {
        return schema().guide(table);
    }

    Trade trade() {
        return new Trade(tables);
    }

    /** Whether a row of the first table can have many rows of the second. */
    boolean fansOut(TableName from, TableName to) {
        joins.connect(List.of(from, to));
        return joins.tree().fansOut(from, to);
    }

    boolean identifies(Expression expression) {
        return schema().identifies(expression);
    }

    boolean isAdditive(Expression expression) {
        return expression instanceof Field field
                ? schema().guide(field).isAdditive()
                : !(expression instanceof Rows || expression instanceof Bucket);
    }

    /** Whether people would add it up without saying so: an amount, but not a weight. */
    boolean isUsuallySummed(Expression expression) {
        return isAdditive(expression)
                && (!(expression instanceof Field)
                        || Stream.of(
                                        WordClass.MONEY,
                                        WordClass.COUNT,
                                        WordClass.QUANTITY,
                                        WordClass.STOCK,
                                        WordClass.SUMMED)
                                .anyMatch(wordClass -> says(expression, wordClass)));
    }

    boolean says(Expression expression, WordClass wordClass) {
        return expression instanceof Field field && schema().guide(field).says(wordClass);
    }

    /** The one of several equally likely things; a question back if there is more than one. */
    <T> T either(List<T> things, String reasonIfNone) {
        return choices.pick(things.stream().map(thing -> new Option<>(thing, 0)).toList(), reasonIfNone);
    }
}
