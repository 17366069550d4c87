package dev.plainquery.executor.export;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NumericNode;
import com.fasterxml.jackson.databind.node.TextNode;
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

    /** A bit for each control character, the comma, the quote and the semicolon. */
    private static final long QUOTED = (1L << ' ') - 1 | 1L << ',' | 1L << '"' | 1L << ';';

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
            append(row.get(column));
        }
        // Readers skip an empty line, and would lose the row whose one value is null.
        piece.append(row.size() == 1 && row.getFirst().isNull() ? "\"\"\r\n" : "\r\n");
        if (piece.length() >= PIECE_CHARACTERS) {
            finish();
        }
        return true;
    }

    /** The commonest kinds are told by their class, which is quicker than asking each cell what it is. */
    private void append(JsonNode cell) {
        if (cell instanceof TextNode text) {
            appendText(text.textValue());
        } else if (cell instanceof LongNode whole) {
            piece.append(whole.longValue());
        } else if (cell instanceof NumericNode || cell instanceof BooleanNode) {
            piece.append(Cells.text(cell));
        } else if (!cell.isNull()) {
            appendText(Cells.text(cell));
        }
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
        return first < text.length()
                && !Character.isLetterOrDigit(text.charAt(first))
                && FORMULA_OPENINGS.indexOf(text.charAt(first)) >= 0;
    }

    /** A spreadsheet may split at semicolons or tabs as well, and would find a formula after one. */
    private static boolean needsQuotes(String text) {
        for (int index = 0; index < text.length(); index++) {
            char character = text.charAt(index);
            if (character < Long.SIZE && (QUOTED >>> character & 1) != 0) {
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
