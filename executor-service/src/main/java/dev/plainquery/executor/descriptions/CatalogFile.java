package dev.plainquery.executor.descriptions;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads the descriptions in a CSV or XLSX file, as spreadsheets save them and people lay them out. */
public final class CatalogFile {
    private CatalogFile() {}

    public static List<Description> read(byte[] file) {
        boolean workbook = Sheets.isWorkbook(file);
        List<Sheet> sheets = workbook ? Sheets.ofWorkbook(file) : Sheets.readingsOfCsv(file);
        List<List<Description>> found = read(sheets, Layout::byHeadings);
        if (found.isEmpty()) {
            found = read(sheets, Layout::byPosition);
        }
        if (found.isEmpty()) {
            throw Sheets.unreadable("The catalog file has no row of headings that names a table and a description.");
        }
        // A workbook's sheets all count, while a CSV file's are rival readings of the same text.
        return workbook
                ? found.stream().flatMap(List::stream).toList()
                : Collections.max(found, Comparator.comparingInt(List::size));
    }

    private static List<List<Description>> read(List<Sheet> sheets, Function<Sheet, Optional<Layout>> layouts) {
        return sheets.stream()
                .flatMap(sheet -> layouts.apply(sheet).map(layout -> read(sheet, layout)).stream())
                .toList();
    }

    private static List<Description> read(Sheet sheet, Layout layout) {
        if (sheet.brokenLine() != null) {
            throw Sheets.unreadable("The catalog file has a quote that is not closed, in the row that begins on line "
                    + sheet.brokenLine() + ".");
        }
        List<Description> descriptions = new ArrayList<>();
        String schema = "";
        String table = "";
        for (Sheet.Row row :
                sheet.rows().subList(layout.firstRow(), sheet.rows().size())) {
            String column = row.cell(layout.column());
            if (Layout.headedBy(row, 0).isPresent() || row.cell(0).startsWith("#")) {
                continue;
            }
            // A name that is written once for a run of rows, as merged cells leave it, holds until the next.
            if (!row.cell(layout.table()).isEmpty() || column.isEmpty()) {
                table = row.cell(layout.table());
                schema = row.cell(layout.schema()).isEmpty() ? schema : row.cell(layout.schema());
            }
            String name = schema.isEmpty() ? table : schema + "." + table;
            String ofTable = row.cell(layout.tableDescription());
            if (!ofTable.isEmpty()) {
                descriptions.add(new Description(name, null, ofTable, row.line()));
            }
            String text = description(sheet, layout, row);
            if (!text.isEmpty()) {
                descriptions.add(new Description(name, column.isEmpty() ? null : column, text, row.line()));
            }
        }
        return descriptions;
    }

    /** In a typed file, a last column's text often holds the delimiter with no quotes around it. */
    private static String description(Sheet sheet, Layout layout, Sheet.Row row) {
        if (sheet.delimiter().isEmpty() || layout.description() != layout.width() - 1) {
            return row.cell(layout.description());
        }
        return IntStream.range(layout.description(), row.width())
                .mapToObj(row::cell)
                .collect(Collectors.joining(sheet.delimiter().strip() + " "));
    }
}
