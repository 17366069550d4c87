package dev.plainquery.sqlgen.planner.grammar;

import dev.plainquery.catalog.TableName;
import dev.plainquery.sqlgen.planner.linking.Item;
import dev.plainquery.sqlgen.planner.linking.Item.Attribute;
import dev.plainquery.sqlgen.planner.linking.Item.Dates;
import dev.plainquery.sqlgen.planner.linking.Item.Entity;
import dev.plainquery.sqlgen.planner.linking.Item.Form;
import dev.plainquery.sqlgen.planner.linking.Item.Word;
import dev.plainquery.sqlgen.planner.linking.Symbol;
import dev.plainquery.sqlgen.planner.plan.Expression.Field;
import dev.plainquery.sqlgen.planner.plan.JoinTree.Step;
import dev.plainquery.sqlgen.planner.plan.Request;
import dev.plainquery.sqlgen.planner.schema.ColumnGuide;
import dev.plainquery.sqlgen.planner.schema.TableGuide;
import dev.plainquery.sqlgen.planner.search.Choices.Option;
import dev.plainquery.sqlgen.planner.search.Rewording;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the date that a period or a grouping by time is about, when the question does not name one. */
final class TimeFields {
    private static final double NOT_BESIDE = 0.3;
    private static final double HAS_LATER_EVENT = 0.4;
    private static final double OF_A_THING = 1.0;

    private TimeFields() {}

    static Field usual(Clause clause) {
        Context context = clause.context();
        Optional<Field> named = Clause.only(clause.all(), Attribute.class).stream()
                .filter(attribute -> attribute.symbol() == Symbol.DATE && attribute.form() == Form.VERB)
                .map(Attribute::field)
                .findFirst()
                .or(() -> Optional.ofNullable(context.previous()).flatMap(Request::time));
        if (named.isPresent()) {
            return named.get();
        }
        List<TableName> mentioned = Stream.concat(
                        Stream.concat(clause.before().reversed().stream(), clause.all().stream())
                                .flatMap(Item::tables),
                        Stream.ofNullable(context.previous()).flatMap(previous -> previous.tables().stream()))
                .distinct()
                .toList();
        List<TableName> dated = mentioned.stream()
                .flatMap(table -> datedBy(table, context))
                .distinct()
                .toList();
        List<Option<Field>> options = new ArrayList<>();
        for (TableName table : dated) {
            TableGuide guide = context.guide(table);
            cost(guide, dated, clause)
                    .ifPresent(cost -> guide.usualDates()
                            .forEach(date ->
                                    options.add(new Option<>(date.field(), cost, rewording(guide, date, clause)))));
        }
        Field field = context.choices().pick(options, "I could not tell which date is meant.");
        if (!mentioned.contains(field.table())) {
            context.joins()
                    .connect(Stream.concat(mentioned.stream(), Stream.of(field.table()))
                            .toList());
        }
        return field;
    }

    /** A line has the date of its order. */
    private static Stream<TableName> datedBy(TableName table, Context context) {
        if (!context.guide(table).usualDates().isEmpty()) {
            return Stream.of(table);
        }
        return context.tables().stepsFrom(table).stream()
                .filter(step -> step.isForward() && !context.guide(table).holdsNamedThings())
                .map(Step::to)
                .filter(parent -> !context.guide(parent).usualDates().isEmpty());
    }

    private static Optional<Double> cost(TableGuide table, List<TableName> dated, Clause clause) {
        Context context = clause.context();
        if (table.holdsNamedThings()) {
            boolean isNew = clause.mentions(Symbol.NEW)
                    && Clause.only(clause.all(), Entity.class).stream()
                            .anyMatch(entity -> entity.table().equals(table.name()));
            // "Customers in 2024" may be those who joined, those who bought or those who had not left.
            return isNew ? Optional.of(-OF_A_THING) : table.holdsPeople() ? Optional.empty() : Optional.of(OF_A_THING);
        }
        boolean beside = clause.before().reversed().stream()
                .filter(item -> !(item instanceof Word))
                .limit(1)
                .anyMatch(
                        item -> item instanceof Entity entity && entity.table().equals(table.name()));
        boolean parent = context.tables().stepsFrom(table.name()).stream()
                .anyMatch(step -> step.fansOut() && dated.contains(step.to()));
        return Optional.of(
                beside ? 0 : NOT_BESIDE * (1 + dated.indexOf(table.name())) + (parent ? HAS_LATER_EVENT : 0));
    }

    private static @Nullable Rewording rewording(TableGuide table, ColumnGuide date, Clause clause) {
        return clause.all().get(clause.match().end() - 1) instanceof Dates dates
                ? new Rewording(dates.start(), dates.start(), table.wording(date) + " ")
                : null;
    }
}
