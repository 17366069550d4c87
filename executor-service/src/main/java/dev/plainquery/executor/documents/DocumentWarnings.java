package dev.plainquery.executor.documents;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.VirtualSource;
import dev.plainquery.catalog.VirtualSource.Origin;
import dev.plainquery.catalog.VirtualSource.Role;
import dev.plainquery.catalog.VirtualSource.Spelling;
import dev.plainquery.events.query.Warning;
import dev.plainquery.executor.access.GuardedDatabase;
import dev.plainquery.executor.database.Limits;
import dev.plainquery.sql.dialect.DocumentSyntax;
import dev.plainquery.sql.documents.Count;
import dev.plainquery.sql.documents.Count.Subject;
import dev.plainquery.sql.names.ResolvedQuery;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Counts, among the rows that a caller may read, what a query over virtual tables had to leave out or guess. */
final class DocumentWarnings {
    private static final Set<Spelling> DOUBTFUL_ORDERS =
            EnumSet.of(Spelling.DAY_FIRST_ASSUMED, Spelling.MONTH_FIRST_ASSUMED, Spelling.UNDECIDED);

    private final GuardedDatabase database;
    private final DocumentSyntax syntax;
    private final List<String> queries = new ArrayList<>();

    /** For each count, the warning to give when it is above zero. */
    private final List<Function<Long, Warning>> wordings = new ArrayList<>();

    DocumentWarnings(GuardedDatabase database, ResolvedQuery query) {
        this.database = database;
        this.syntax = database.dialect().documents();
        query.tables().forEach(table -> plan(table, query.columnsRead(table.name())));
    }

    boolean hasNothingToCount() {
        return queries.isEmpty();
    }

    private void plan(Table table, List<Column> read) {
        VirtualSource source = table.source();
        if (source == null) {
            return;
        }
        Catalog catalog = database.view().catalog();
        Table base = catalog.table(source.base()).orElseThrow();
        List<Count> counts = new ArrayList<>();
        for (Column column : read) {
            Origin origin = source.origin(column.name());
            String name = catalog.label(table.name()) + "." + column.name();
            if (origin.role() == Role.FIELD && column.type() != ValueType.TEXT) {
                counts.add(new Count(note(count -> unreadable(count, name, column)), Subject.UNREADABLE, column));
                if (column.type().hasDate() && DOUBTFUL_ORDERS.contains(origin.spelling())) {
                    counts.add(
                            new Count(note(count -> ambiguous(count, name, origin)), Subject.AMBIGUOUS_DATES, column));
                }
            }
        }
        String label = catalog.label(table.name());
        if (!source.steps().isEmpty() && source.steps().getLast().elements() == VirtualSource.Elements.OBJECTS) {
            counts.add(new Count(
                    note(count -> unreadableRows(count, label, "elements that are not objects")),
                    Subject.STRAY_ELEMENTS,
                    null));
        }
        if (!counts.isEmpty()) {
            queries.add(syntax.count(table, base, counts));
        }
        if (!source.steps().isEmpty()) {
            queries.add(syntax.countUnreadableCollections(
                    table,
                    base,
                    note(count -> unreadableRows(count, label, "values that stand where a list belongs"))));
        }
    }

    private String note(Function<Long, Warning> wording) {
        wordings.add(wording);
        return "count_" + wordings.size();
    }

    List<Warning> count(Limits limits) {
        if (hasNothingToCount()) {
            return List.of();
        }
        String sql = IntStream.range(0, queries.size())
                .mapToObj(index -> "(" + queries.get(index) + ") AS counts_" + index)
                .collect(Collectors.joining(" CROSS JOIN ", "SELECT * FROM ", ""));
        List<JsonNode> counts = database.read(sql, limits).values().getFirst();
        return IntStream.range(0, counts.size())
                .filter(index -> counts.get(index).asLong() > 0)
                .mapToObj(index -> wordings.get(index).apply(counts.get(index).asLong()))
                .toList();
    }

    private static Warning unreadable(long count, String name, Column column) {
        String type = column.type().isNumber() ? "a number" : column.type().hasDate() ? "a date" : "yes or no";
        return new Warning(
                Warning.Code.UNREADABLE_VALUES,
                String.format(
                        Locale.ROOT,
                        "%,d %s of %s could not be read as %s, and %s as missing.",
                        count,
                        count == 1 ? "value" : "values",
                        name,
                        type,
                        count == 1 ? "counts" : "count"));
    }

    private static Warning ambiguous(long count, String name, Origin origin) {
        String reading = origin.spelling() == Spelling.UNDECIDED
                ? "Such dates count as missing."
                : "The " + (origin.spelling() == Spelling.DAY_FIRST_ASSUMED ? "day" : "month")
                        + " was taken to come first.";
        return new Warning(
                Warning.Code.AMBIGUOUS_DATES,
                String.format(
                        Locale.ROOT,
                        "Day and month cannot be told apart in %,d %s of %s. %s An administrator can set the order in the field mappings.",
                        count,
                        count == 1 ? "value" : "values",
                        name,
                        reading));
    }

    private static Warning unreadableRows(long count, String table, String what) {
        return new Warning(
                Warning.Code.UNREADABLE_VALUES,
                String.format(Locale.ROOT, "%s leaves out %s: %,d.", table, what, count));
    }
}
