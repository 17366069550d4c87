package dev.plainquery.sql.names;

import dev.plainquery.catalog.Table;
import dev.plainquery.sql.names.ResolvedColumn.Kind;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Part.Alias;
import dev.plainquery.sql.tree.Relation;
import dev.plainquery.sql.tree.Relation.DerivedTable;
import dev.plainquery.sql.tree.Relation.FunctionTable;
import dev.plainquery.sql.tree.Relation.Join;
import dev.plainquery.sql.tree.Relation.TableReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Resolves a {@code FROM} clause into the names that it makes visible. */
final class RelationResolver {
    private final Bindings bindings;
    private final QueryResolver queries;
    private final ReferenceResolver references;

    /** The qualifiers and the columns that a part of the clause offers. */
    private record Offer(List<RowSource> sources, Columns columns) {
        static final Offer NOTHING = new Offer(List.of(), Columns.NONE);

        static Offer of(RowSource source) {
            return new Offer(List.of(source), new Columns(source.columns(), source.isOpen()));
        }

        Scope within(Scope outer) {
            return outer.inner(sources, columns);
        }
    }

    RelationResolver(Bindings bindings, QueryResolver queries, ReferenceResolver references) {
        this.bindings = bindings;
        this.queries = queries;
        this.references = references;
    }

    Scope from(List<Relation> from, Scope outer) {
        Offer offer = Offer.NOTHING;
        for (Relation relation : from) {
            offer = both(offer, relation(relation, offer, outer, false));
        }
        return offer.within(outer);
    }

    /** The names of a level, with another level to fall back on. */
    Scope beneath(Scope level, Scope fallback) {
        return fallback.inner(level.sources(), new Columns(level.columns(), level.isOpen()));
    }

    private Offer both(Offer left, Offer right) {
        bindings.count(left.columns().list().size() + left.sources().size());
        return new Offer(
                Stream.concat(left.sources().stream(), right.sources().stream()).toList(),
                left.columns().plus(right.columns()));
    }

    /** @param before what stands to its left, which a lateral item may use */
    private Offer relation(Relation relation, Offer before, Scope outer, boolean applied) {
        return switch (relation) {
            case TableReference reference -> Offer.of(bindings.add(table(reference, outer)));
            case DerivedTable derived -> {
                Scope scope = derived.lateral() || applied ? before.within(outer) : outer;
                yield aliased(
                        derived, null, queries.resolve(derived.query(), scope).derived());
            }
            case FunctionTable function -> {
                Scope scope = before.within(outer);
                function.calls().forEach(call -> references.resolve(call, scope));
                Name name = function.calls().getFirst().name().getLast();
                yield aliased(function, name, FunctionColumns.of(function, bindings));
            }
            case Join join -> join(join, before, outer);
        };
    }

    private Offer aliased(Relation relation, @Nullable Name otherwise, Columns columns) {
        Alias alias = relation.alias();
        return Offer.of(
                bindings.add(new RowSource(relation, alias == null ? otherwise : alias.name(), null, null, columns)));
    }

    private RowSource table(TableReference reference, Scope scope) {
        references.resolve(reference.sample(), scope);
        List<Name> name = reference.name();
        Optional<CommonTableBinding> common = name.size() == 1 ? scope.commonTable(name.getFirst()) : Optional.empty();
        if (common.isPresent()) {
            return new RowSource(
                    reference,
                    reference.exposedName(),
                    null,
                    common.get().table(),
                    common.get().columns());
        }
        Name schema = name.size() == 1 ? Name.of(bindings.catalog.defaultSchema()) : name.getFirst();
        List<Table> tables = bindings.catalog.tablesNamed(name.getLast().value()).stream()
                .filter(table -> scope.same(table.name().name(), name.getLast()))
                .filter(table -> scope.same(table.name().schema(), schema))
                .toList();
        if (name.size() > 2 || tables.size() != 1) {
            bindings.fail(Unresolved.Kind.TABLE, reference, name, scope);
            return new RowSource(reference, reference.exposedName(), null, null, Columns.UNKNOWN);
        }
        Table table = tables.getFirst();
        Columns columns =
                new Columns(table.columns().stream().map(ResolvedColumn::stored).toList(), false);
        RowSource source = new RowSource(reference, reference.exposedName(), table, null, columns);
        if (reference.alias() != null && !reference.alias().columns().isEmpty()) {
            bindings.markRead(source.columns());
        }
        return source;
    }

    private Offer join(Join join, Offer before, Scope outer) {
        Offer left = relation(join.left(), before, outer, false);
        Offer visible = before.sources().isEmpty() ? left : both(before, left);
        Offer right = relation(join.right(), visible, outer, join.kind().isApply());
        Offer joined = both(left, right);
        references.resolve(join.on(), joined.within(outer));
        if (join.natural() || !join.using().isEmpty()) {
            joined = merge(join, left.within(outer), right.within(outer), joined);
        }
        if (join.alias() == null) {
            return joined;
        }
        bindings.markRead(joined.columns().list());
        return aliased(join, null, joined.columns().derived());
    }

    private Offer merge(Join join, Scope left, Scope right, Offer joined) {
        List<Name> names = join.natural()
                ? left.columns().stream()
                        .map(column -> Name.of(column.name()))
                        .filter(name -> !right.columnsNamed(name).isEmpty())
                        .distinct()
                        .toList()
                : join.using();
        List<ResolvedColumn> merged = new ArrayList<>();
        List<List<ResolvedColumn>> pairs = new ArrayList<>();
        for (Name name : names) {
            List<ResolvedColumn> pair = List.of(side(join, name, left), side(join, name, right));
            bindings.markRead(pair);
            pairs.add(pair);
            List<ResolvedColumn> inputs = join.kind() == Join.Kind.FULL
                    ? pair
                    : List.of(pair.get(join.kind().keepsRight() ? 1 : 0));
            merged.add(ResolvedColumn.of(Kind.MERGED, name.value(), inputs));
        }
        bindings.comparisons.put(join, pairs);
        Set<ResolvedColumn> compared = pairs.stream().flatMap(List::stream).collect(Collectors.toSet());
        Columns rest = new Columns(
                joined.columns().list().stream()
                        .filter(column -> !compared.contains(column))
                        .toList(),
                joined.columns().open());
        List<RowSource> sources = new ArrayList<>(joined.sources());
        if (join.usingAlias() != null && join.alias() == null) {
            sources.add(bindings.add(
                    new RowSource(join, join.usingAlias(), null, null, new Columns(merged, false).derived())));
        }
        return new Offer(sources, new Columns(merged, false).plus(rest));
    }

    private ResolvedColumn side(Join join, Name name, Scope side) {
        List<ResolvedColumn> found = side.columnsNamed(name);
        if (found.size() > 1 || (found.isEmpty() && !side.isOpen())) {
            bindings.fail(
                    found.isEmpty() ? Unresolved.Kind.COLUMN : Unresolved.Kind.AMBIGUOUS, join, List.of(name), side);
        }
        return found.isEmpty() ? ResolvedColumn.of(Kind.ASSUMED, name.value(), List.of()) : found.getFirst();
    }
}
