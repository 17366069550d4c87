package dev.plainquery.intent.replies;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.words.Plurals;
import dev.plainquery.catalog.words.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Says in a few words what a catalog is about. */
final class Subjects {

    private static final int MOST_NAMED = 3;
    private static final int MOST_LISTED = 25;
    private static final int MOST_COLUMNS = 6;

    private final Catalog catalog;
    private final List<Table> mainTables;

    Subjects(Catalog catalog) {
        this.catalog = catalog;
        // What other tables refer to, and has much to tell, is what people ask about.
        Comparator<Table> prominence = Comparator.comparingInt(
                table -> (catalog.relationshipsOf(table.name()).size() + 1)
                        * table.columns().size());
        this.mainTables = catalog.tables().stream()
                .sorted(prominence.reversed())
                .limit(MOST_LISTED)
                .toList();
    }

    /** "customers, invoices or tracks". */
    String inBrief() {
        List<String> names =
                mainTables.stream().limit(MOST_NAMED).map(Subjects::plural).toList();
        return switch (names.size()) {
            case 0 -> "your data";
            case 1 -> names.getFirst();
            default -> String.join(", ", names.subList(0, names.size() - 1)) + " or " + names.getLast();
        };
    }

    String count() {
        int tables = catalog.tables().size();
        return String.format(Locale.ROOT, "%,d %s", tables, tables == 1 ? "table" : "tables");
    }

    /** A line for each of the main tables. */
    String listed() {
        int others = catalog.tables().size() - mainTables.size();
        return mainTables.stream().map(this::line).collect(Collectors.joining())
                + (others > 0 ? String.format(Locale.ROOT, "%n- and %,d more", others) : "");
    }

    private String line(Table table) {
        List<String> columns = table.columns().stream()
                .filter(column -> column.semanticType() != SemanticType.IDENTIFIER)
                .map(Column::name)
                .toList();
        String about = table.description() != null
                ? table.description().lines().findFirst().orElse("")
                : columns.stream().limit(MOST_COLUMNS).collect(Collectors.joining(", "))
                        + (columns.size() > MOST_COLUMNS ? ", …" : "");
        return "\n- " + catalog.label(table.name()) + (about.isBlank() ? "" : ": " + about);
    }

    private static String plural(Table table) {
        return Plurals.of(String.join(" ", Words.split(table.name().name())));
    }
}
