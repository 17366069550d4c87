package dev.plainquery.sql.names;

import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Part.CommonTable;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A common table, resolved when first needed: under {@code RECURSIVE}, one may read another that comes after it. */
final class CommonTableBinding {
    private final CommonTable table;
    private final Function<Consumer<Columns>, Columns> resolver;
    private @Nullable Columns columns;

    /** @param resolver gives the query's outputs, and first reports those of the part that does not recurse */
    CommonTableBinding(CommonTable table, Function<Consumer<Columns>, Columns> resolver) {
        this.table = table;
        this.resolver = resolver;
    }

    CommonTable table() {
        return table;
    }

    Columns columns() {
        if (columns == null) {
            columns = Columns.UNKNOWN;
            columns = exposed(resolver.apply(anchor -> columns = exposed(anchor)));
        }
        return columns;
    }

    private Columns exposed(Columns outputs) {
        List<String> added = table.traversals().stream()
                .flatMap(traversal -> Stream.of(traversal.mark(), traversal.path()))
                .filter(Objects::nonNull)
                .map(Name::value)
                .toList();
        return outputs.derived().renamed(table.columns()).plus(Columns.generated(added));
    }
}
