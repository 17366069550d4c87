package dev.plainquery.sqlgen.planner.grammar;

import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.sqlgen.planner.linking.Item.Attribute;
import dev.plainquery.sqlgen.planner.linking.Item.Entity;
import dev.plainquery.sqlgen.planner.linking.Item.Filter;
import dev.plainquery.sqlgen.planner.linking.Item.Word;
import dev.plainquery.sqlgen.planner.linking.Symbol;
import dev.plainquery.sqlgen.planner.plan.Condition.Related;
import dev.plainquery.sqlgen.planner.plan.Expression;
import dev.plainquery.sqlgen.planner.plan.Expression.Bucket;
import dev.plainquery.sqlgen.planner.plan.Expression.Field;
import dev.plainquery.sqlgen.planner.plan.Expression.Rows;
import dev.plainquery.sqlgen.planner.plan.Plan.Detail;
import dev.plainquery.sqlgen.planner.plan.Request;
import dev.plainquery.sqlgen.planner.plan.Sort;
import dev.plainquery.sqlgen.planner.schema.ColumnGuide.Use;
import dev.plainquery.sqlgen.planner.schema.TableGuide;
import dev.plainquery.sqlgen.planner.search.Unreadable;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Makes a request of a question that stands alone. */
final class NewQuestion {
    private final Sentence sentence;
    private final Context context;

    NewQuestion(Sentence sentence, Context context) {
        this.sentence = sentence;
        this.context = context;
    }

    Request request() {

        Draft draft = new Draft();
        draft.shown.addAll(sentence.shown);
        draft.conditions.addAll(sentence.conditions);
        sentence.groups.forEach(group -> draft.groups.add(group.key()));
        draft.subject = subject(sentence, context).orElse(null);
        if (draft.shown.isEmpty()
                && sentence.has(Symbol.DETAILS, Symbol.ASK)
                && !sentence.has(Symbol.VERB, Symbol.HAPPEN, Symbol.HAVE, Symbol.IN, Symbol.FROM, Symbol.BY)
                && sentence.items().stream().allMatch(item -> item instanceof Word || item instanceof Filter)) {
            // "Tell me about Oslo"
            draft.conditions.stream()
                    .flatMap(condition -> condition.subject().stream())
                    .filter(context::identifies)
                    .limit(1)
                    .forEach(name -> draft.shown.add(new Rows(name.table())));
        }
        finish(sentence, context, draft);
        if (sentence.has(Symbol.BOTH)
                && draft.subject == null
                && draft.conditions.stream().filter(Related.class::isInstance).count() > 1) {
            throw new Unreadable("I cannot tell which values two tables share.");
        }
        boolean asksWho = sentence.items().getFirst() instanceof Word word
                && List.of("who", "where").contains(word.text());
        if (asksWho
                && (draft.things().isEmpty()
                        || sentence.word(Symbol.ASK).orElseThrow().text().equals("where"))) {
            throw new Unreadable("I could not tell who or what place is asked for.");
        }
        return draft.request();
    }

    static Optional<TableName> subject(Sentence sentence, Context context) {
        return sentence.subject()
                .map(Entity::table)
                .or(() -> sentence.shown.stream()
                        .filter(context::identifies)
                        .map(Expression::table)
                        .findFirst());
    }

    /** What is left to do once it is known what is shown, grouped and filtered. */
    static void finish(Sentence sentence, Context context, Draft draft) {
        new Rankings(sentence, context, draft).settle();
        new Totals(sentence, context, draft).settle();
        boolean values = draft.subject == null
                && draft.ranking == null
                && draft.shown.stream()
                        .allMatch(it -> it instanceof Bucket
                                || (it instanceof Field field
                                        && context.schema().guide(field).use() != Use.NUMBER
                                        && context.schema().guide(field).use() != Use.OPAQUE))
                && sentence.attributes.stream().noneMatch(Attribute::qualified)
                && draft.sorts.stream().map(Sort::key).allMatch(draft.shown::contains);
        boolean things = draft.shown.stream().anyMatch(Rows.class::isInstance);
        if (sentence.has(Symbol.DETAILS)) {
            draft.detail = Detail.FULL;
            details(context, draft);
        } else if ((sentence.has(Symbol.DISTINCT) && !things) || values) {
            draft.detail = Detail.DISTINCT;
        } else if (!sentence.shown.isEmpty() || context.previous() == null) {
            draft.detail = things && Set.copyOf(draft.shown).size() == 1 ? Detail.USUAL : Detail.NAMES;
        }
    }

    /** The details of a document include its items. */
    private static void details(Context context, Draft draft) {
        TableName subject = draft.subject;
        if (draft.hasTotals() || draft.shown.isEmpty()) {
            throw new Unreadable("I could not tell whose details are wanted.");
        }
        TableGuide table =
                context.guide(subject == null ? draft.shown.getFirst().table() : subject);
        draft.shown.add(new Rows(table.name()));
        List<TableGuide> lines = context.trade().lines(table);
        if (table.table().kind() == Table.Kind.VIRTUAL && lines.size() == 1) {
            draft.shown.add(new Rows(lines.getFirst().name()));
        }
    }
}
