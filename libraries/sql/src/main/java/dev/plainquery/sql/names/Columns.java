package dev.plainquery.sql.names;

import dev.plainquery.sql.names.ResolvedColumn.Kind;
import dev.plainquery.sql.tree.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** @param open whether there may be more, which only the database knows */
record Columns(List<ResolvedColumn> list, boolean open) {
    static final Columns NONE = new Columns(List.of(), false);
    static final Columns UNKNOWN = new Columns(List.of(), true);

    static Columns generated(List<String> names) {
        return new Columns(
                names.stream()
                        .map(name -> ResolvedColumn.of(Kind.GENERATED, name, List.of()))
                        .toList(),
                false);
    }

    Columns plus(Columns more) {
        return new Columns(Stream.concat(list.stream(), more.list.stream()).toList(), open || more.open);
    }

    /** As seen from outside the query that gives them. */
    Columns derived() {
        return new Columns(
                list.stream()
                        .map(column -> ResolvedColumn.of(Kind.DERIVED, column.name(), List.of(column)))
                        .toList(),
                open);
    }

    /** With the first few under other names. Where the columns are open, no name but those is certain afterwards. */
    Columns renamed(List<Name> names) {
        if (names.isEmpty()) {
            return this;
        }
        List<ResolvedColumn> renamed = new ArrayList<>();
        for (int position = 0; position < names.size(); position++) {
            String name = names.get(position).value();
            renamed.add(
                    position < list.size() && !open
                            ? list.get(position).in(null, name)
                            : ResolvedColumn.of(Kind.GENERATED, name, List.of()));
        }
        if (!open) {
            renamed.addAll(list.subList(Math.min(names.size(), list.size()), list.size()));
        }
        return new Columns(renamed, open);
    }
}
