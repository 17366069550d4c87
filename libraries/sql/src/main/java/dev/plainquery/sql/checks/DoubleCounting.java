package dev.plainquery.sql.checks;

import static dev.plainquery.sql.checks.ProbeQueries.COUNT;
import static dev.plainquery.sql.checks.ProbeQueries.ONE;
import static dev.plainquery.sql.checks.ProbeQueries.SAMPLE;
import static dev.plainquery.sql.checks.ProbeQueries.first;
import static dev.plainquery.sql.checks.ProbeQueries.firstValues;
import static dev.plainquery.sql.checks.ProbeQueries.grouped;
import static dev.plainquery.sql.checks.ProbeQueries.isNotNull;
import static dev.plainquery.sql.checks.ProbeQueries.plus;
import static dev.plainquery.sql.checks.ProbeQueries.rowsOf;
import static dev.plainquery.sql.checks.ProbeQueries.select;
import static dev.plainquery.sql.checks.ProbeQueries.value;

import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.events.query.Warning;
import dev.plainquery.sql.grain.Aggregates;
import dev.plainquery.sql.grain.Repetition;
import dev.plainquery.sql.names.ResolvedColumn;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.names.RowSource;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Binary;
import dev.plainquery.sql.tree.Expression.Call;
import dev.plainquery.sql.tree.Expression.Case;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Expression.Literal;
import dev.plainquery.sql.tree.Expression.Logical;
import dev.plainquery.sql.tree.Expression.Row;
import dev.plainquery.sql.tree.Expression.Star;
import dev.plainquery.sql.tree.Expression.Subquery;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Part.Alias;
import dev.plainquery.sql.tree.Part.SelectItem;
import dev.plainquery.sql.tree.Part.SortKey;
import dev.plainquery.sql.tree.Part.Window;
import dev.plainquery.sql.tree.QueryBody.Select;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import dev.plainquery.sql.tree.Relation;
import dev.plainquery.sql.tree.Relation.DerivedTable;
import dev.plainquery.sql.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds a sum, average or count over rows that a join has repeated. */
final class DoubleCounting {
    private static final Map<String, String> FIGURES = Map.of("sum", "sum", "avg", "average", "count", "count");
    private static final Set<String> COUNTING_WORDS = DataFiles.words(DoubleCounting.class, "counting-words.txt");
    private static final Name ROW_NUMBER = Name.of("probed_row");

    private final Inspection inspection;
    private final ResolvedQuery resolved;
    private final Repetition repetition;

    /** What one aggregate takes in: a value for each row of a select that meets the conditions, in groups. */
    private record Intake(Block block, Expression value, List<Expression> keys, List<Expression> conditions) {}

    /** @param mostInGroup how many different rows the largest group holds */
    private record Tally(long rows, long times, long mostInGroup) {}

    DoubleCounting(Inspection inspection) {
        this.inspection = inspection;
        this.resolved = inspection.resolved();
        this.repetition = new Repetition(resolved);
    }

    Stream<Finding> find() {
        return inspection.blocks().stream()
                .flatMap(block -> block.find(Call.class).stream()
                        .filter(call -> call.over() == null
                                && FIGURES.containsKey(call.simpleName())
                                && Aggregates.feelsRepeats(call)
                                && call.arguments().size() == 1)
                        .distinct()
                        .flatMap(call -> check(block, call).stream()));
    }

    private Optional<Finding> check(Block block, Call call) {
        List<Expression> conditions = new ArrayList<>(block.where());
        conditions.addAll(Logical.conjuncts(call.filter()));
        Expression argument = call.arguments().getFirst();
        Intake intake = beneathSubqueries(
                new Intake(block, argument instanceof Star ? ONE : argument, block.groupKeys(), conditions));
        List<RowSource> sources = intake.block().sources();
        if (sources.size() < 2) {
            return Optional.empty();
        }
        List<RowSource> owners =
                sources.stream().filter(valueSources(intake.value())::contains).toList();
        if (owners.isEmpty()) {
            owners = sources.stream()
                    .filter(source -> block.aliasOf(call)
                            .filter(alias -> counts(alias, source))
                            .isPresent())
                    .toList();
        }
        return owners.isEmpty() ? checkRowCount(intake) : checkValues(intake, call, owners);
    }

    private Optional<Finding> checkValues(Intake intake, Call call, List<RowSource> owners) {
        if (owners.stream().anyMatch(owner -> isOnce(intake, owner))) {
            return Optional.empty();
        }
        String function = call.simpleName();
        List<Expression> counted = function.equals("sum")
                ? plus(intake.conditions(), new Binary(intake.value(), "<>", Literal.number(0)))
                : plus(intake.conditions(), isNotNull(intake.value()));
        Optional<Tally> tally = tally(intake, owners, counted);
        // Where each group is one row, its average stands, and its count is a usual way to count what joins it.
        boolean repeated = tally.map(
                        found -> found.times() > found.rows() && (function.equals("sum") || found.mostInGroup() > 1))
                .orElseGet(() -> function.equals("sum") && intake.keys().isEmpty() && hasChildren(intake, owners));
        if (!repeated) {
            return Optional.empty();
        }
        String table = owners.stream().map(inspection::label).distinct().collect(Collectors.joining(" and "));
        return Optional.of(new Finding(
                Warning.Code.DOUBLE_COUNTING,
                "The " + FIGURES.get(function)
                        + inspection
                                .field(intake.value())
                                .map(field -> " of " + field.label())
                                .orElse("")
                        + " takes the same rows of " + table
                        + " more than once, because a join repeats them, so it is probably "
                        + (function.equals("avg") ? "skewed." : "too high."),
                "Aggregate " + table + " before the join, test the other table with EXISTS, or count distinct keys.",
                tally.filter(found -> found.times() < SAMPLE)
                        .map(found -> String.format(
                                Locale.ROOT, "It takes %,d rows %,d times in all.", found.rows(), found.times()))
                        .orElse("")));
    }

    /** A count of joined rows is a count of the finest table, unless the joins repeat every one of them. */
    private Optional<Finding> checkRowCount(Intake intake) {
        List<RowSource> sources = intake.block().sources();
        boolean pairsOfOneTable =
                sources.stream().map(inspection::label).distinct().count() < sources.size();
        if (pairsOfOneTable
                || sources.stream().anyMatch(source -> isOnce(intake, source))
                || !sources.reversed().stream()
                        .allMatch(source -> tally(intake, List.of(source), intake.conditions())
                                .filter(found -> found.times() > found.rows())
                                .isPresent())) {
            return Optional.empty();
        }
        return Optional.of(new Finding(
                Warning.Code.DOUBLE_COUNTING,
                "The count is of combinations of "
                        + sources.stream().map(inspection::label).collect(Collectors.joining(", "))
                        + ": the joins repeat the rows of each, so it is higher than the number of any of them.",
                "Count distinct keys, or count each table in a subquery of its own.",
                ""));
    }

    private boolean isOnce(Intake intake, RowSource source) {
        return repetition.isOncePerRow(intake.block().select(), source);
    }

    /** Whether an alias such as {@code number_of_orders} says that these are the rows counted. */
    private static boolean counts(String alias, RowSource source) {
        List<String> words = Words.stems(alias);
        List<String> things =
                words.stream().filter(word -> !COUNTING_WORDS.contains(word)).toList();
        return source.table()
                .filter(table -> Words.stems(table.name().name()).equals(things))
                .isPresent();
    }

    /** The conditions of a {@code CASE} choose rows, and give no value. */
    private Set<RowSource> valueSources(Expression value) {
        return repetition.sourcesIn(Trees.rewrite(
                value,
                node -> node instanceof Case choice
                        ? new Row(false, choice.results().toList())
                        : node));
    }

    private boolean hasChildren(Intake intake, List<RowSource> owners) {
        Set<TableName> parents = tablesOf(owners).map(Table::name).collect(Collectors.toSet());
        return tablesOf(intake.block().sources())
                .flatMap(table -> table.foreignKeys().stream())
                .anyMatch(key -> parents.contains(key.to()) && !parents.contains(key.from()));
    }

    private static Stream<Table> tablesOf(List<RowSource> sources) {
        return sources.stream().flatMap(source -> source.table().stream());
    }

    /** A subquery that only joins and filters passes its repeats on. */
    private Intake beneathSubqueries(Intake intake) {
        List<RowSource> sources = intake.block().sources();
        Block inner = sources.size() == 1
                ? sources.getFirst().query().flatMap(inspection::blockOf).orElse(null)
                : null;
        if (inner == null || !passesRowsOn(inner) || inner.sources().contains(sources.getFirst())) {
            return intake;
        }
        UnaryOperator<Expression> inward = expression -> Trees.rewrite(
                expression,
                node -> node instanceof ColumnReference reference
                        ? resolved.column(reference)
                                .filter(column -> column.source().equals(Optional.of(sources.getFirst())))
                                .flatMap(column -> column.inputs().stream().findFirst())
                                .flatMap(ResolvedColumn::expression)
                                .orElse(reference)
                        : node);
        return beneathSubqueries(new Intake(
                inner,
                inward.apply(intake.value()),
                intake.keys().stream().map(inward).toList(),
                Stream.concat(
                                inner.where().stream(),
                                intake.conditions().stream().map(inward))
                        .toList()));
    }

    private boolean passesRowsOn(Block block) {
        Select select = block.select();
        return !select.distinct()
                && select.distinctOn().isEmpty()
                && block.query().limit() == null
                && !Aggregates.group(select, resolved.grammar())
                && select.items().stream().noneMatch(item -> item.expression() instanceof Star)
                && block.find(Window.class).isEmpty();
    }

    private Optional<Tally> tally(Intake intake, List<RowSource> owners, List<Expression> conditions) {
        List<Expression> identity = new ArrayList<>(intake.keys());
        List<Relation> from = intake.block().select().from();
        for (RowSource owner : owners) {
            List<String> key = owner.table().map(Table::primaryKey).orElse(List.of());
            if (key.isEmpty()) {
                from = from.stream().map(relation -> numbered(relation, owner)).toList();
                identity.add(owner.reference(ROW_NUMBER.value()));
            }
            key.forEach(column -> identity.add(owner.reference(column)));
        }
        int keys = intake.keys().size();
        SqlQuery taken = first(SAMPLE, select(identity, from, conditions));
        SqlQuery byRow =
                grouped(plus(firstValues(keys), COUNT), rowsOf(taken), List.of(), firstValues(identity.size()));
        SqlQuery byGroup =
                grouped(List.of(COUNT, Call.of("sum", value(keys))), rowsOf(byRow), List.of(), firstValues(keys));
        return inspection
                .row(select(
                        List.of(Call.of("sum", value(0)), Call.of("sum", value(1)), Call.of("max", value(0))),
                        rowsOf(byGroup),
                        List.of()))
                .map(row -> new Tally(
                        row.get(0).asLong(), row.get(1).asLong(), row.get(2).asLong()));
    }

    /** Gives the rows of a source with no key a number to tell them apart by. */
    private static Relation numbered(Relation relation, RowSource source) {
        SortKey anyOrder = new SortKey(new Subquery(select(List.of(ONE), List.of(), List.of())), false, null);
        Window all = new Window(null, List.of(), List.of(anyOrder), null);
        Call number = new Call(Name.path("row_number"), false, List.of(), List.of(), null, List.of(), null, all);
        Select rows = Select.of(
                List.of(SelectItem.of(new Star(List.of())), new SelectItem(number, ROW_NUMBER)),
                List.of(source.relation()),
                null);
        DerivedTable standIn = new DerivedTable(
                false, SqlQuery.of(rows), Alias.of(source.name().orElse(ROW_NUMBER)));
        return (Relation) Trees.rewrite(
                relation, (original, rebuilt) -> Trees.same(original, source.relation()) ? standIn : rebuilt);
    }
}
