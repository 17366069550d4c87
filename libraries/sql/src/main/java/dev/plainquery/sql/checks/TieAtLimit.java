package dev.plainquery.sql.checks;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.events.query.Warning;
import dev.plainquery.sql.grain.Repetition;
import dev.plainquery.sql.names.ResolvedColumn;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Literal;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Part.RowLimit;
import dev.plainquery.sql.tree.Part.SelectItem;
import dev.plainquery.sql.tree.Part.SortKey;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import dev.plainquery.sql.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a top N whose last row is level with the first one left out. */
final class TieAtLimit {
    private final Inspection inspection;
    private final ResolvedQuery resolved;

    TieAtLimit(Inspection inspection) {
        this.inspection = inspection;
        this.resolved = inspection.resolved();
    }

    /** @param rows how many the whole query gave */
    Stream<Finding> find(int rows) {
        return inspection.blocks().stream().flatMap(block -> check(block, rows).stream());
    }

    private Optional<Finding> check(Block block, int rows) {
        RowLimit limit = block.query().limit();
        if (limit == null
                || limit.withTies()
                || limit.percent()
                || block.query().orderBy().isEmpty()) {
            return Optional.empty();
        }
        long count = number(limit.count());
        long skipped = limit.offset() == null ? 0 : number(limit.offset());
        boolean notReached = Trees.same(block.query(), resolved.query()) && rows < count;
        if (count <= 0 || skipped < 0 || notReached || isOrderedByKey(block) || !isTiedAt(block, skipped + count)) {
            return Optional.empty();
        }
        return Optional.of(new Finding(
                Warning.Code.TIE_AT_LIMIT,
                "There is a tie for place " + (skipped + count)
                        + ": at least one more row ranks the same and was left out, and which one is kept is chance.",
                "Keep the ties, or sort by something more.",
                ""));
    }

    /** Negative for anything but a plain number. */
    private static long number(@Nullable Expression expression) {
        return expression instanceof Literal literal && literal.value().matches("\\d{1,9}")
                ? Long.parseLong(literal.value())
                : -1;
    }

    private boolean isOrderedByKey(Block block) {
        List<Expression> keys = block.query().orderBy().stream()
                .map(SortKey::expression)
                .map(key ->
                        resolved.column(key).flatMap(ResolvedColumn::expression).orElse(key))
                .toList();
        if (!block.groupKeys().isEmpty()) {
            return keys.containsAll(block.groupKeys());
        }
        Repetition repetition = new Repetition(resolved);
        return block.sources().stream()
                .anyMatch(source -> repetition.isUniqueOn(
                                source,
                                keys.stream()
                                        .flatMap(key -> resolved.column(key).stream())
                                        .filter(column -> column.source().equals(Optional.of(source)))
                                        .collect(Collectors.toSet()))
                        && repetition.isOncePerRow(block.select(), source));
    }

    /** Two rows that look the same can stand for each other, so they are no tie worth a word. */
    private boolean isTiedAt(Block block, long place) {
        List<ResolvedColumn> outputs = resolved.outputs(block.select());
        List<SelectItem> items = new ArrayList<>(block.select().items());
        List<Integer> positions = new ArrayList<>();
        int width = outputs.size();
        for (SortKey key : block.query().orderBy()) {
            int position =
                    resolved.column(key.expression()).map(outputs::indexOf).orElse(-1);
            if (position < 0) {
                position = width++;
                items.add(new SelectItem(key.expression(), Name.of("probed_" + position)));
            }
            positions.add(position);
        }
        int columns = width;
        RowLimit lastAndNext = new RowLimit(Literal.number(2), Literal.number(place - 1), false, false);
        return inspection
                .rows(new SqlQuery(
                        false,
                        List.of(),
                        block.select().withItems(items),
                        block.query().orderBy(),
                        lastAndNext))
                .filter(rows -> rows.size() == 2
                        && rows.getFirst().size() == columns
                        && !rows.getFirst().equals(rows.getLast())
                        && positions.stream()
                                .allMatch(at -> isLevel(
                                        rows.getFirst().get(at), rows.getLast().get(at))))
                .isPresent();
    }

    private static boolean isLevel(JsonNode first, JsonNode second) {
        return (first.isNumber() && second.isNumber())
                ? first.decimalValue().compareTo(second.decimalValue()) == 0
                : first.equals(second);
    }
}
