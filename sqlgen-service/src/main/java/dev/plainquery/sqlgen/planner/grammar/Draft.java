package dev.plainquery.sqlgen.planner.grammar;

import dev.plainquery.catalog.TableName;
import dev.plainquery.sqlgen.planner.plan.Condition;
import dev.plainquery.sqlgen.planner.plan.Condition.OneOf;
import dev.plainquery.sqlgen.planner.plan.Condition.Through;
import dev.plainquery.sqlgen.planner.plan.Expression;
import dev.plainquery.sqlgen.planner.plan.Plan.Detail;
import dev.plainquery.sqlgen.planner.plan.Ranking;
import dev.plainquery.sqlgen.planner.plan.Request;
import dev.plainquery.sqlgen.planner.plan.Sort;
import dev.plainquery.sqlgen.planner.search.Unreadable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A request while it is being put together. */
final class Draft {
    @Nullable
    TableName subject;

    final List<Expression> shown = new ArrayList<>();
    final List<Expression> groups = new ArrayList<>();
    final List<Condition> conditions = new ArrayList<>();

    @Nullable
    Ranking ranking;

    final List<Sort> sorts = new ArrayList<>();
    Detail detail = Detail.NAMES;

    boolean hasTotals() {
        return shown.stream().anyMatch(Expression::isTotal);
    }

    /** What is shown and is not a total. */
    List<Expression> things() {
        return shown.stream().filter(it -> !it.isTotal()).toList();
    }

    Request request() {
        if (shown.isEmpty()) {
            throw new Unreadable("I could not tell what you would like to see.");
        }
        List<Expression> fixed = conditions.stream()
                .distinct()
                .filter(it -> it instanceof OneOf || it instanceof Through)
                .flatMap(it -> it.subject().stream())
                .toList();
        if (Set.copyOf(fixed).size() < fixed.size()) {
            throw new Unreadable("I could not tell whether you want both of those values or either.");
        }
        return new Request(
                subject,
                shown.stream().distinct().toList(),
                groups.stream().distinct().toList(),
                conditions.stream().distinct().toList(),
                ranking,
                List.copyOf(sorts),
                detail,
                List.of());
    }
}
