package dev.plainquery.sqlgen.research;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.access.View;
import dev.plainquery.model.Prompt;
import dev.plainquery.sql.dialect.Dialects;
import dev.plainquery.sqlgen.joins.Neighbourhoods;
import dev.plainquery.sqlgen.schema.Spelling;
import dev.plainquery.sqlgen.schema.TableText;
import dev.plainquery.sqlgen.search.SchemaSearch;
import dev.plainquery.sqlgen.search.SchemaSearch.ColumnHit;
import dev.plainquery.sqlgen.values.SearchableColumns;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** All that is worked out once for one view of one version of a connection, and shared by the callers who have it. */
public final class ViewIndexes {
    private static final int LARGEST_TABLES = 10;

    private final View view;
    private final List<Table> largest;
    private final SchemaSearch search;
    private final SearchableColumns searchable;
    private final Neighbourhoods neighbourhoods;
    private final Glossary glossary;
    private final Spelling spelling;
    private final TableText tableText;
    private final boolean sharesValues;
    private final int schemaTokens;
    private final @Nullable SchemaOffer whole;

    public ViewIndexes(Snapshot snapshot, View view, SchemaSearch search, int schemaTokens) {
        this.view = view;
        this.search = search;
        this.schemaTokens = schemaTokens;
        searchable = new SearchableColumns(view, snapshot.whole().catalog());
        neighbourhoods = new Neighbourhoods(view.catalog());
        glossary = new Glossary(view.glossary());
        spelling = new Spelling(
                view.catalog().defaultSchema(),
                Dialects.of(snapshot.databaseType()).grammar());
        sharesValues = snapshot.settings().shareWithModel() != ConnectionSettings.Sharing.SCHEMA;
        tableText = new TableText(spelling, sharesValues);
        whole = wholeIfSmall();
        largest = view.catalog().tables().stream()
                .filter(table -> rowsOf(table) > 0)
                .sorted(Comparator.comparingLong(ViewIndexes::rowsOf).reversed())
                .limit(LARGEST_TABLES)
                .toList();
    }

    /** Each snapshot makes its own views, so the same instance also means the same settings. */
    @SuppressWarnings("ReferenceEquality") // Comparing by value would read every rule and term, for each question.
    boolean areOf(View other) {
        return view == other;
    }

    public Catalog catalog() {
        return view.catalog();
    }

    public View view() {
        return view;
    }

    SchemaSearch search() {
        return search;
    }

    /** Best first. */
    public List<ColumnHit> columnsLike(String text, int most) {
        return search.columns(text, most, isLarge());
    }

    public SearchableColumns searchable() {
        return searchable;
    }

    public Spelling spelling() {
        return spelling;
    }

    /** Whether stored values may reach the model. */
    public boolean sharesValues() {
        return sharesValues;
    }

    /** Whether the schema is too large to go whole, which is when embedding it is worth the work. */
    boolean isLarge() {
        return whole == null;
    }

    Optional<SchemaOffer> whole() {
        return Optional.ofNullable(whole);
    }

    /** The best guess for a question whose words are not the schema's. */
    List<Table> largest() {
        return largest;
    }

    int schemaTokens() {
        return schemaTokens;
    }

    Neighbourhoods neighbourhoods() {
        return neighbourhoods;
    }

    Glossary glossary() {
        return glossary;
    }

    TableText tableText() {
        return tableText;
    }

    private static long rowsOf(Table table) {
        return Objects.requireNonNullElse(table.rowEstimate(), 1L);
    }

    private @Nullable SchemaOffer wholeIfSmall() {
        Map<TableName, String> lines = new LinkedHashMap<>();
        int tokens = 0;
        for (Table table : view.catalog().tables()) {
            String line = tableText.whole(table);
            tokens += Prompt.estimateTokens(line + "\n");
            if (tokens > schemaTokens) {
                return null;
            }
            lines.put(table.name(), line);
        }
        return SchemaOffer.of(lines);
    }
}
