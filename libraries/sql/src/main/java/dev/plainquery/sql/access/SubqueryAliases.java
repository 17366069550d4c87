package dev.plainquery.sql.access;

import dev.plainquery.catalog.Table;
import dev.plainquery.sql.names.ResolvedColumn;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.names.RowSource;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Expression.Star;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Node;
import dev.plainquery.sql.tree.Part.Alias;
import dev.plainquery.sql.tree.Part.SelectItem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Names what stands in for a table. Unlike a table, it has no schema: {@code live.member.id} must lose its own, and
 * where {@code member} alone would then mean something else, the stand-in gets a new name.
 */
public final class SubqueryAliases {
    private final ResolvedQuery resolved;
    private final Map<RowSource, Name> names = new HashMap<>();

    public SubqueryAliases(ResolvedQuery resolved, Predicate<Table> replaced) {
        this.resolved = resolved;
        Map<String, List<RowSource>> namesakes = new LinkedHashMap<>();
        resolved.sources()
                .forEach(source -> source.name()
                        .ifPresent(name -> namesakes
                                .computeIfAbsent(name.lowerCase(), key -> new ArrayList<>())
                                .add(source)));
        int number = 0;
        for (List<RowSource> group : namesakes.values()) {
            boolean clash = group.stream()
                            .map(source -> source.table()
                                    .filter(table -> source.relation().alias() == null)
                                    .map(Table::name))
                            .distinct()
                            .count()
                    > 1;
            for (RowSource source : group) {
                if (source.relation().alias() == null
                        && source.table().filter(replaced).isPresent()) {
                    String name = source.name().orElseThrow().value();
                    while (clash && namesakes.containsKey(name.toLowerCase(Locale.ROOT))) {
                        name = "table_" + ++number;
                    }
                    names.put(source, Name.of(name));
                }
            }
        }
    }

    public Alias of(RowSource source) {
        Alias alias = source.relation().alias();
        return alias == null ? Alias.of(Objects.requireNonNull(names.get(source))) : alias;
    }

    /** Points a reference at the stand-in; any other node comes back as rebuilt. */
    public Node requalify(Node original, Node rebuilt) {
        if (original instanceof SelectItem item
                && item.alias() == null
                && item.expression() instanceof ColumnReference row) {
            return rowName(row).isPresent() ? new SelectItem(((SelectItem) rebuilt).expression(), row.name()) : rebuilt;
        }
        if (original instanceof Star star) {
            return rowName(star).<Node>map(name -> new Star(List.of(name))).orElse(rebuilt);
        }
        if (!(original instanceof ColumnReference reference)) {
            return rebuilt;
        }
        Optional<List<Name>> path = reference.qualifier().isEmpty()
                ? rowName(reference).map(List::of)
                : resolved.column(reference)
                        .flatMap(ResolvedColumn::source)
                        .map(names::get)
                        .map(name -> List.of(name, reference.name()));
        return path.<Node>map(ColumnReference::new).orElse(rebuilt);
    }

    private Optional<Name> rowName(Expression reference) {
        return resolved.wholeRow(reference).map(names::get);
    }
}
