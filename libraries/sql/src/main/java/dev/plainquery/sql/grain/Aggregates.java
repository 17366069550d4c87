package dev.plainquery.sql.grain;

import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.tree.Expression.Call;
import dev.plainquery.sql.tree.QueryBody.Select;
import dev.plainquery.sql.tree.Trees;
import java.util.List;
import java.util.Set;

/** Finds the calls that turn a select's rows into groups. */
public final class Aggregates {
    private Aggregates() {}

    public static boolean isAggregate(Call call, Grammar grammar) {
        return call.over() == null && grammar.vocabulary().aggregates().contains(call.simpleName());
    }

    /** Those of the select itself, and not of its subqueries. */
    public static List<Call> of(Select select, Grammar grammar) {
        return Trees.findOutsideSubqueries(select, Call.class).stream()
                .filter(call -> isAggregate(call, grammar))
                .toList();
    }

    public static boolean group(Select select, Grammar grammar) {
        return !select.groupBy().isEmpty() || !of(select, grammar).isEmpty();
    }

    /** Whether repeating a row could change what the aggregate gives. */
    public static boolean feelsRepeats(Call aggregate) {
        return !aggregate.distinct() && !Set.of("min", "max").contains(aggregate.simpleName());
    }
}
