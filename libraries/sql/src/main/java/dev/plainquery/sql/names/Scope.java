package dev.plainquery.sql.names;

import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.tree.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The names that can be used at one place in a query: those of its own level, then those of the levels around it. */
public final class Scope {
    private final Grammar grammar;
    private final @Nullable Scope outer;
    private final Map<String, CommonTableBinding> commonTables;
    private final List<RowSource> sources;
    private final Columns columns;
    private @Nullable Map<String, List<ResolvedColumn>> columnsByKey;

    private Scope(
            Grammar grammar,
            @Nullable Scope outer,
            Map<String, CommonTableBinding> commonTables,
            List<RowSource> sources,
            Columns columns) {
        this.grammar = grammar;
        this.outer = outer;
        this.commonTables = commonTables;
        this.sources = sources;
        this.columns = columns;
    }

    static Scope empty(Grammar grammar) {
        return new Scope(grammar, null, Map.of(), List.of(), Columns.NONE);
    }

    Scope inner(List<RowSource> innerSources, Columns innerColumns) {
        return new Scope(grammar, this, Map.of(), innerSources, innerColumns);
    }

    /** The map is read as it stands at each look-up, so that a common table sees only those declared before it. */
    Scope declaring(Map<String, CommonTableBinding> tables) {
        return new Scope(grammar, this, tables, List.of(), Columns.NONE);
    }

    /** This level and those around it, innermost first. */
    public List<Scope> levels() {
        List<Scope> levels = new ArrayList<>();
        for (Scope level = this; level != null; level = level.outer) {
            levels.add(level);
        }
        return levels;
    }

    /** Of this level. */
    public List<RowSource> sources() {
        return sources;
    }

    /** Those of this level that need no qualifier. */
    public List<ResolvedColumn> columns() {
        return columns.list();
    }

    boolean isOpen() {
        return columns.open();
    }

    public List<ResolvedColumn> columnsNamed(Name name) {
        if (columnsByKey == null) {
            columnsByKey =
                    columns.list().stream().collect(Collectors.groupingBy(column -> grammar.nameKey(column.name())));
        }
        return columnsByKey.getOrDefault(grammar.nameKey(name.value()), List.of());
    }

    /** What a qualifier names, in the innermost level that knows it. More than one is an ambiguity. */
    public List<RowSource> sourcesNamed(List<Name> qualifier) {
        for (Scope level = this; level != null; level = level.outer) {
            List<RowSource> found = level.sources.stream()
                    .filter(source -> answersTo(source, qualifier))
                    .toList();
            if (!found.isEmpty()) {
                return found;
            }
        }
        return List.of();
    }

    private boolean answersTo(RowSource source, List<Name> qualifier) {
        if (source.name()
                .filter(name -> same(name.value(), qualifier.getLast()))
                .isEmpty()) {
            return false;
        }
        return qualifier.size() == 1
                || (qualifier.size() == 2
                        && source.relation().alias() == null
                        && source.table()
                                .filter(table -> same(table.name().schema(), qualifier.getFirst()))
                                .isPresent());
    }

    boolean same(String stored, Name written) {
        return grammar.nameKey(stored).equals(grammar.nameKey(written.value()));
    }

    Optional<CommonTableBinding> commonTable(Name name) {
        return levels().stream()
                .map(level -> level.commonTables.get(grammar.nameKey(name.value())))
                .filter(Objects::nonNull)
                .findFirst();
    }
}
