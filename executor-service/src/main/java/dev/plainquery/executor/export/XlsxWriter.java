package dev.plainquery.executor.export;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.words.Excerpt;
import dev.plainquery.events.query.Warning;
import dev.plainquery.sql.dialect.engine.Cells;
import dev.plainquery.sql.dialect.engine.ResultColumn;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.Deflater;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** An Excel workbook. Texts are written as texts, so none is ever a formula, and none is kept in memory. */
final class XlsxWriter implements ExportWriter {
    private static final int LONGEST_CELL = 32_767;
    /** Excel keeps no more digits of a number. */
    private static final int MOST_DIGITS = 15;

    private static final int LARGEST_EXPONENT = 300;
    /** Excel's calendar starts in 1900, and has a 29 February in that year. */
    private static final Pattern DATE_THAT_FITS =
            Pattern.compile("(?!1900-0[12])(19|[2-9]\\d)\\d\\d-\\d\\d-\\d\\d(T[\\d:]{8}(\\.\\d{1,3})?)?");

    private static final int CELLS_PER_FLUSH = 20_000;
    private static final int COLUMN_WIDTH = 20;

    private final Workbook workbook;
    private final int sheetRows;
    private final List<String> notes;
    private List<ResultColumn> columns = List.of();
    private Worksheet sheet;
    private int sheets = 1;
    private int nextRow;
    private int flushedRows;
    private long cutCells;

    /** @param sheetRows how many rows a sheet holds, its headings included */
    XlsxWriter(OutputStream out, List<Warning> warnings, int sheetRows) {
        this.workbook = new Workbook(out, "Plainquery", null);
        this.sheetRows = sheetRows;
        this.notes = warnings.stream().map(Warning::message).collect(Collectors.toCollection(ArrayList::new));
        workbook.setCompressionLevel(Deflater.BEST_SPEED);
        sheet = workbook.newWorksheet("Result");
    }

    @Override
    public void begin(List<ResultColumn> resultColumns) {
        columns = resultColumns;
        for (int column = 0; column < columns.size(); column++) {
            sheet.inlineString(0, column, columns.get(column).name());
            sheet.style(0, column).bold().set();
            sheet.width(column, COLUMN_WIDTH);
        }
        sheet.freezePane(0, 1);
        nextRow = 1;
        flushedRows = 1;
    }

    @Override
    public boolean accept(List<JsonNode> row) {
        try {
            if (nextRow == sheetRows) {
                finishSheet();
                sheet = workbook.newWorksheet("Result " + ++sheets);
                begin(columns);
            }
            for (int column = 0; column < row.size(); column++) {
                write(column, row.get(column));
            }
            if ((++nextRow - flushedRows) * row.size() >= CELLS_PER_FLUSH) {
                flush();
            }
            return true;
        } catch (IOException exception) {
            throw new UncheckedIOException(exception);
        }
    }

    private void write(int column, JsonNode cell) {
        if (cell.isNull()) {
            return;
        }
        if (cell.isBoolean()) {
            sheet.value(nextRow, column, cell.booleanValue());
        } else if (cell.isNumber() && (columns.get(column).type() == ValueType.FLOAT || fits(cell.decimalValue()))) {
            sheet.value(nextRow, column, cell.numberValue());
        } else if (isLocalDate(column) && DATE_THAT_FITS.matcher(cell.asText()).matches()) {
            String text = cell.asText();
            sheet.value(
                    nextRow,
                    column,
                    text.contains("T")
                            ? LocalDateTime.parse(text)
                            : LocalDate.parse(text).atStartOfDay());
        } else {
            String text = Cells.text(cell);
            cutCells += text.length() > LONGEST_CELL ? 1 : 0;
            sheet.inlineString(
                    nextRow, column, text.length() > LONGEST_CELL ? Excerpt.of(text, LONGEST_CELL - 1) : text);
        }
    }

    /**
     * A long whole number is an identifier or an exact amount, and stays text to keep its digits. A quotient's long
     * tail is not worth a cell that cannot be added up.
     */
    private static boolean fits(BigDecimal number) {
        BigDecimal exact = number.stripTrailingZeros();
        int wholeDigits = exact.precision() - exact.scale();
        return Math.abs(wholeDigits) < LARGEST_EXPONENT && wholeDigits + Math.clamp(exact.scale(), 0, 2) <= MOST_DIGITS;
    }

    /** Excel has no time zones, so an instant stays text with its Z. */
    private boolean isLocalDate(int column) {
        return columns.get(column).type() == ValueType.DATE
                || columns.get(column).type() == ValueType.TIMESTAMP;
    }

    private void flush() throws IOException {
        for (int column = 0; column < columns.size() && nextRow > flushedRows; column++) {
            if (isLocalDate(column)) {
                String format = columns.get(column).type() == ValueType.DATE ? "yyyy-mm-dd" : "yyyy-mm-dd hh:mm:ss";
                sheet.range(flushedRows, column, nextRow - 1, column)
                        .style()
                        .format(format)
                        .set();
            }
        }
        sheet.flush();
        flushedRows = nextRow;
    }

    private void finishSheet() throws IOException {
        flush();
        sheet.finish();
    }

    @Override
    public void finish() throws IOException {
        finishSheet();
        if (sheets > 1) {
            notes.add("The rows did not fit one sheet, and are spread over " + sheets + ".");
        }
        if (cutCells > 0) {
            notes.add("Texts cut to the " + LONGEST_CELL + " characters that a cell holds: " + cutCells
                    + ". A CSV export has them whole.");
        }
        if (!notes.isEmpty()) {
            Worksheet warnings = workbook.newWorksheet("Warnings");
            for (int row = 0; row < notes.size(); row++) {
                warnings.inlineString(row, 0, notes.get(row));
            }
        }
        workbook.finish();
    }
}
