package dev.plainquery.sql.checks;

import static dev.plainquery.sql.checks.ProbeQueries.*;

import dev.plainquery.catalog.Denomination;
import dev.plainquery.catalog.Relationship;
import dev.plainquery.events.query.Warning;
import dev.plainquery.sql.grain.Money;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.names.RowSource;
import dev.plainquery.sql.names.TableNames;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.*;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Part.Alias;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import dev.plainquery.sql.tree.Relation.TableReference;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds a sum or an average that takes in amounts of several currencies as if they were of one. */
final class MixedCurrencies {
    private static final Set<String> FIGURES = Set.of("sum", "avg");
    private static final String PARENT = "probed_parent";

    private final Inspection inspection;
    private final ResolvedQuery resolved;

    MixedCurrencies(Inspection inspection) {
        this.inspection = inspection;
        this.resolved = inspection.resolved();
    }

    Stream<Finding> find() {
        return inspection.blocks().stream()
                .flatMap(block -> block.find(Call.class).stream()
                        .filter(call -> call.over() == null && FIGURES.contains(call.simpleName()))
                        .flatMap(call -> Money.in(call, resolved).stream())
                        .distinct()
                        .filter(money -> !keepsThemApart(block) && mixes(block, money))
                        .limit(1))
                .map(MixedCurrencies::finding);
    }

    private boolean keepsThemApart(Block block) {
        return Money.isPinned(block.select(), resolved)
                || block.groupKeys().stream().anyMatch(key -> Money.isCurrency(key, resolved));
    }

    private boolean mixes(Block block, Money money) {
        return money.amount()
                .source()
                .filter(source -> source.table().isPresent())
                .flatMap(source -> {
                    int keys = block.groupKeys().size();
                    SqlQuery taken = select(
                            plus(block.groupKeys(), currency(source, money.denomination())),
                            block.select().from(),
                            block.where());
                    SqlQuery ends = grouped(
                            List.of(Call.of("min", value(keys)), Call.of("max", value(keys))),
                            rowsOf(first(SAMPLE, taken)),
                            List.of(),
                            firstValues(keys));
                    return inspection.anyRow(rowsOf(ends), List.of(new Binary(value(0), "<>", value(1))));
                })
                .orElse(false);
    }

    private static Expression currency(RowSource source, Denomination denomination) {
        Relationship key = denomination.parent();
        if (key == null) {
            return source.reference(denomination.currency().name());
        }
        return new Subquery(select(
                List.of(ColumnReference.of(PARENT, denomination.currency().name())),
                List.of(TableReference.of(TableNames.qualified(key.to()), Alias.of(Name.of(PARENT)))),
                IntStream.range(0, key.toColumns().size())
                        .<Expression>mapToObj(index -> new Binary(
                                ColumnReference.of(PARENT, key.toColumns().get(index)),
                                "=",
                                source.reference(key.fromColumns().get(index))))
                        .toList()));
    }

    private static Finding finding(Money money) {
        String currency = money.denomination().table().name() + "."
                + money.denomination().currency().name();
        return new Finding(
                Warning.Code.MIXED_CURRENCIES,
                "Amounts of " + Field.of(money.amount()).orElseThrow().label()
                        + " in different currencies are added together, so the figure is in no currency.",
                "Group by " + currency + ", keep one currency, or convert the amounts.",
                "");
    }
}
