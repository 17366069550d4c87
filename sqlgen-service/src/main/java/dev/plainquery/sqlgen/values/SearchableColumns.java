package dev.plainquery.sqlgen.values;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.ColumnProfile;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.access.View;
import dev.plainquery.catalog.words.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The columns whose values one view may be told of. Building it reads the whole catalog, so keep it with the view. */
public final class SearchableColumns {
    private final Set<ColumnName> open = new HashSet<>();
    private final Set<ColumnName> filtered = new HashSet<>();
    private final List<PartlyStored> partlyStored = new ArrayList<>();
    private final Set<String> schemaWords = new HashSet<>();
    private final Catalog catalog;

    /** A column with more distinct values than are stored for search. */
    record PartlyStored(ColumnName name, List<String> tableWords, SemanticType type) {
        boolean namesThings() {
            return type == SemanticType.ENTITY;
        }
    }

    /** The whole catalog tells only which columns are partly stored, since a filtered table's view has no profile. */
    public SearchableColumns(View view, Catalog whole) {
        catalog = view.catalog();
        Set<String> names = new HashSet<>();
        for (Table table : catalog.tables()) {
            names.add(table.name().name());
            for (Column column : table.columns()) {
                names.add(column.name());
                if (column.semanticType() != SemanticType.SENSITIVE) {
                    add(view, whole, table, column);
                }
            }
        }
        names.forEach(name -> schemaWords.addAll(Words.stems(name)));
    }

    private void add(View view, Catalog whole, Table table, Column column) {
        ColumnName name = new ColumnName(table.name(), column.name());
        // An enum's labels are part of the schema, whichever rows use them.
        boolean needsConfirming =
                view.filtersRows(table.name()) && column.enumLabels().isEmpty();
        (needsConfirming ? filtered : open).add(name);
        ColumnProfile profile = needsConfirming
                ? whole.table(table.name())
                        .flatMap(all -> all.column(column.name()))
                        .map(Column::profile)
                        .orElse(null)
                : column.profile();
        if (profile != null && profile.coverage() == ColumnProfile.Coverage.SOME) {
            partlyStored.add(new PartlyStored(name, Words.stems(table.name().name()), column.semanticType()));
        }
    }

    boolean isOpen(ColumnName column) {
        return open.contains(column);
    }

    boolean isFiltered(ColumnName column) {
        return filtered.contains(column);
    }

    boolean hasFiltered() {
        return !filtered.isEmpty();
    }

    List<PartlyStored> partlyStored() {
        return partlyStored;
    }

    boolean isSchemaWord(String stem) {
        return schemaWords.contains(stem);
    }

    String label(TableName table) {
        return catalog.label(table);
    }
}
