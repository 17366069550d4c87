package dev.plainquery.executor.export;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.events.json.Json;
import dev.plainquery.sql.dialect.engine.Cells;
import dev.plainquery.sql.dialect.engine.ResultColumn;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** RFC 4180 in UTF-8. A null is an empty field, and an empty text is a pair of quotes. */
final class CsvWriter implements ExportWriter {
    private static final int PIECE_CHARACTERS = 128 * 1024;
    private static final String FORMULA_OPENINGS = "=+-@\t\r\n＝＋－＠";

    private final OutputStream out;
    private final StringBuilder piece = new StringBuilder();

    CsvWriter(OutputStream out) {
        this.out = out;
    }

    @Override
    public void begin(List<ResultColumn> columns) {
        accept(columns.stream()
                .<JsonNode>map(column -> Json.MAPPER.getNodeFactory().textNode(column.name()))
                .toList());
    }

    @Override
    public boolean accept(List<JsonNode> row) {
        for (int column = 0; column < row.size(); column++) {
            if (column > 0) {
                piece.append(',');
            }
            JsonNode cell = row.get(column);
            if (cell.isLong()) {
                piece.append(cell.longValue());
            } else if (cell.isNumber()) {
                piece.append(Cells.text(cell));
            } else if (!cell.isNull()) {
                appendText(Cells.text(cell));
            }
        }
        // Readers skip an empty line, and would lose the row whose one value is null.
        piece.append(row.size() == 1 && row.getFirst().isNull() ? "\"\"\r\n" : "\r\n");
        if (piece.length() >= PIECE_CHARACTERS) {
            finish();
        }
        return true;
    }

    private void appendText(String text) {
        String harmless = opensFormula(text) ? "'" + text : text;
        if (needsQuotes(harmless)) {
            piece.append('"').append(harmless.replace("\"", "\"\"")).append('"');
        } else {
            piece.append(harmless);
        }
    }

    private static boolean opensFormula(String text) {
        int first = 0;
        while (first < text.length() && text.charAt(first) == ' ') {
            first++;
        }
        return first < text.length() && FORMULA_OPENINGS.indexOf(text.charAt(first)) >= 0;
    }

    /** A spreadsheet may split at semicolons or tabs as well, and would find a formula after one. */
    private static boolean needsQuotes(String text) {
        for (int index = 0; index < text.length(); index++) {
            char character = text.charAt(index);
            if (character == ',' || character == '"' || character == ';' || character < ' ') {
                return true;
            }
        }
        return text.isEmpty();
    }

    @Override
    public void finish() {
        try {
            out.write(piece.toString().getBytes(StandardCharsets.UTF_8));
        } catch (IOException exception) {
            throw new UncheckedIOException(exception);
        }
        piece.setLength(0);
    }
}
