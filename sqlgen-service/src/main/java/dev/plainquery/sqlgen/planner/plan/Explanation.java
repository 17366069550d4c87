package dev.plainquery.sqlgen.planner.plan;

import dev.plainquery.catalog.Relationship;
import dev.plainquery.sqlgen.planner.plan.Condition.All;
import dev.plainquery.sqlgen.planner.plan.Condition.Among;
import dev.plainquery.sqlgen.planner.plan.Condition.Any;
import dev.plainquery.sqlgen.planner.plan.Condition.Both;
import dev.plainquery.sqlgen.planner.plan.Condition.Compare;
import dev.plainquery.sqlgen.planner.plan.Condition.Defined;
import dev.plainquery.sqlgen.planner.plan.Condition.During;
import dev.plainquery.sqlgen.planner.plan.Condition.Holds;
import dev.plainquery.sqlgen.planner.plan.Condition.Matches;
import dev.plainquery.sqlgen.planner.plan.Condition.Missing;
import dev.plainquery.sqlgen.planner.plan.Condition.Not;
import dev.plainquery.sqlgen.planner.plan.Condition.OneOf;
import dev.plainquery.sqlgen.planner.plan.Condition.Related;
import dev.plainquery.sqlgen.planner.plan.Condition.Some;
import dev.plainquery.sqlgen.planner.plan.Condition.Through;
import dev.plainquery.sqlgen.planner.plan.Expression.Aggregate;
import dev.plainquery.sqlgen.planner.plan.Expression.Bucket;
import dev.plainquery.sqlgen.planner.plan.Expression.Constant;
import dev.plainquery.sqlgen.planner.plan.Expression.Field;
import dev.plainquery.sqlgen.planner.plan.Expression.Formula;
import dev.plainquery.sqlgen.planner.plan.Expression.Metric;
import dev.plainquery.sqlgen.planner.plan.Expression.Overall;
import dev.plainquery.sqlgen.planner.plan.Expression.PerRow;
import dev.plainquery.sqlgen.planner.plan.Expression.Percent;
import dev.plainquery.sqlgen.planner.plan.Expression.Product;
import dev.plainquery.sqlgen.planner.plan.Expression.Rows;
import dev.plainquery.sqlgen.planner.plan.Expression.Share;
import dev.plainquery.sqlgen.planner.plan.Plan.Detail;
import dev.plainquery.sqlgen.planner.schema.Schema;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Says in plain words how a question was read. It is made from the plan, so it says what the SQL does. */
public final class Explanation {
    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("d MMMM yyyy", Locale.ENGLISH);

    private final Schema schema;
    private final Set<String> definitions = new LinkedHashSet<>();

    public Explanation(Schema schema) {
        this.schema = schema;
    }

    public String of(Plan plan) {
        String text = plan(plan);
        return Character.toUpperCase(text.charAt(0)) + text.substring(1) + "." + String.join("", definitions);
    }

    private String plan(Plan plan) {
        List<Expression> shown = plan.shown().stream()
                .filter(it -> !plan.groups().contains(it))
                .filter(it -> !(it instanceof Field
                        && plan.detail() == Detail.USUAL
                        && plan.shown().contains(new Rows(it.table()))))
                .filter(it -> !(it instanceof PerRow)
                        || plan.conditions().stream()
                                .noneMatch(condition -> condition.subject().equals(Optional.of(it))))
                .toList();
        String text = (plan.detail() == Detail.DISTINCT ? "each different " : "")
                + list((shown.isEmpty() ? plan.groups() : shown).stream().map(this::expression), "and")
                + (plan.groups().isEmpty() || shown.isEmpty()
                        ? ""
                        : " for each " + groups(plan.groups()) + (leavesSomeOut(plan) ? " that has any" : ""))
                + where(
                        plan.conditions().stream()
                                .filter(it -> !(it instanceof Related)
                                        || Stream.concat(Stream.of(new Rows(plan.source())), plan.shown().stream())
                                                .noneMatch(used -> used.table().equals(it.table())))
                                .toList(),
                        ", where ")
                + order(plan);
        Reduction across = plan.acrossGroups();
        if (across == null) {
            return text;
        }
        return across == Reduction.COUNT
                ? "the number of groups by " + groups(plan.groups()) + where(plan.conditions(), " where ")
                : "the " + across.words() + " of " + text + ", over those that have any";
    }

    private static boolean leavesSomeOut(Plan plan) {
        return plan.acrossGroups() == null
                && plan.limit() == null
                && plan.groups().getLast() instanceof Rows rows
                && !rows.table().equals(plan.source());
    }

    private String order(Plan plan) {
        Limit limit = plan.limit();
        if (limit == null) {
            return plan.sorts().isEmpty()
                    ? ""
                    : ", sorted by "
                            + list(
                                    plan.sorts().stream()
                                            .map(sort -> expression(sort.key())
                                                    + (sort.descending() ? " (descending)" : "")),
                                    "then");
        }
        Sort key = plan.sorts().getFirst();
        boolean dated = key.key() instanceof Field field && schema.guide(field).isTime();
        String end = key.descending() ? (dated ? "latest" : "highest") : (dated ? "earliest" : "lowest");
        return "; only " + (limit.withTies() ? "the " + end + ", with any ties," : "the " + limit.rows() + " " + end)
                + " by " + expression(key.key())
                + (limit.within().isEmpty() ? "" : " in each " + groups(limit.within()));
    }

    private String groups(List<Expression> groups) {
        return list(
                groups.stream()
                        .map(group -> group instanceof Rows rows
                                ? schema.guide(rows.table()).singular()
                                : expression(group)),
                "and");
    }

    private String expression(Expression expression) {
        return switch (expression) {
            case Field field -> schema.guide(field.table()).wording(schema.guide(field));
            case Rows rows -> schema.guide(rows.table()).plural();
            case Bucket bucket -> bucket.unit().words() + " of " + expression(bucket.date());
            case Product product ->
                expression(product.quantity()) + " times "
                        + schema.guide(product.price()).words();
            case Formula formula -> defined(formula.term());
            case Metric metric -> defined(metric.term());
            case Aggregate total -> aggregate(total);
            case PerRow each ->
                expression(each.total()) + " per " + schema.guide(each.table()).singular()
                        + where(
                                each.conditions().stream()
                                        .filter(it -> !(it instanceof Related))
                                        .toList(),
                                " where ");
            case Overall overall ->
                expression(overall.total())
                        + (overall.conditions().isEmpty() ? " overall" : where(overall.conditions(), " where "));
            case Percent percent -> expression(percent.part()) + ", as a percentage of all";
            case Share share -> "its percentage of the whole";
            case Constant constant -> constant.number().stripTrailingZeros().toPlainString();
        };
    }

    private String aggregate(Aggregate total) {
        String words = total.reduction() == Reduction.SUM
                ? "sum of"
                : total.reduction().words();
        String figure = "the " + words
                + (total.argument() instanceof PerRow && total.reduction() != Reduction.SUM ? " of " : " ")
                + expression(total.argument()) + (total.reduction() == Reduction.COUNT_DISTINCT ? " values" : "");
        if (total.name() != null) {
            definitions.add(" Here, " + total.name() + " is " + figure + ".");
        }
        return (total.name() == null ? figure : total.name())
                + (total.only() == null ? "" : " where " + condition(total.only()));
    }

    private String where(List<Condition> conditions, String opening) {
        List<String> parts = conditions.stream()
                .filter(it -> !(it instanceof Related)
                        || conditions.stream()
                                .noneMatch(other ->
                                        !other.equals(it) && other.table().equals(it.table())))
                .map(this::condition)
                .toList();
        return parts.isEmpty() ? "" : opening + String.join(" and ", parts);
    }

    private String condition(Condition condition) {
        return switch (condition) {
            case Compare compare ->
                expression(compare.tested()) + " " + compare.operator().words() + " " + expression(compare.with());
            case OneOf oneOf -> expression(oneOf.tested()) + " is " + list(oneOf.values().stream(), "or");
            case Matches matches ->
                expression(matches.tested())
                        + (matches.anyStart()
                                ? matches.anyEnd() ? " contains" : " ends with"
                                : matches.anyEnd() ? " starts with" : " is")
                        + " \"" + matches.text() + "\"";
            case Missing missing -> expression(missing.tested()) + " is missing";
            case During during -> expression(during.tested()) + " is " + period(during.period());
            case Holds holds ->
                expression(holds.tested())
                        + (schema.guide(holds.tested()).words().startsWith("is ") ? "" : " is true");
            case Defined defined -> "it is " + defined(defined.term());
            case Related related ->
                "there is a related " + schema.guide(related.table()).singular();
            case Some some -> where(some.conditions(), "");
            case Through through -> through(through);
            case Among among -> "it is among (" + plan(among.plan()) + ")";
            case Both both -> list(both.parts().stream().map(part -> "once " + condition(part)), "and");
            case Not not -> not(not.negated());
            case Any any -> "(" + list(any.parts().stream().map(this::condition), "or") + ")";
            case All all -> where(all.parts(), "");
        };
    }

    private String through(Through through) {
        Relationship role = through.role();
        Field own = new Field(role.from(), role.fromColumns().getFirst());
        Field other = new Field(role.to(), role.toColumns().getFirst());
        return schema.guide(role.from()).refersBy(own.column())
                ? "by " + schema.guide(own).words() + where(through.conditions(), ", ")
                : expression(own) + " is the " + schema.guide(other).words() + " of a row"
                        + where(through.conditions(), " where ");
    }

    private String not(Condition negated) {
        if (negated instanceof Some some) {
            List<Condition> tests = some.conditions().stream()
                    .filter(it -> !(it instanceof Related))
                    .toList();
            return "there is no related "
                    + schema.guide(some.conditions().getFirst().table()).singular() + where(tests, " where ");
        }
        String text = condition(negated);
        return negated instanceof Condition.Simple && text.contains(" is ")
                ? text.replaceFirst(" is ", " is not ")
                : "it is not so that " + text;
    }

    private String defined(String term) {
        definitions.add(" The glossary defines " + term + " as "
                + schema.definition(term).entry().sql() + ".");
        return term;
    }

    private static String period(Period period) {
        LocalDate from = period.from();
        LocalDate last = period.until() == null ? null : period.until().minusDays(1);
        if (from == null || last == null) {
            return from != null
                    ? "on or after " + DAY.format(from)
                    : "on or before " + DAY.format(Objects.requireNonNull(last));
        }
        if (period.unit() == CalendarUnit.YEAR) {
            return "in " + from.getYear();
        }
        return from.equals(last)
                ? "on " + DAY.format(from)
                : "from " + DAY.format(from) + " through " + DAY.format(last);
    }

    private static String list(Stream<String> words, String conjunction) {
        List<String> all = words.toList();
        return all.size() < 2
                ? String.join("", all)
                : String.join(", ", all.subList(0, all.size() - 1)) + " " + conjunction + " " + all.getLast();
    }
}
