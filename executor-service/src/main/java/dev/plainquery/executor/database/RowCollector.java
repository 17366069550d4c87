package dev.plainquery.executor.database;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.sql.dialect.engine.Cells;
import dev.plainquery.sql.dialect.engine.ResultColumn;
import dev.plainquery.sql.dialect.engine.RowSink;
import dev.plainquery.sql.dialect.engine.Rows;
import java.util.ArrayList;
import java.util.List;

/** Keeps rows up to a number and a size, and notes whether there were more. */
final class RowCollector implements RowSink {
    /** What a cell takes at least, whatever it holds. */
    private static final int CELL_BYTES = 4;

    private final long mostRows;
    private final List<List<JsonNode>> values = new ArrayList<>();
    private List<ResultColumn> columns = List.of();
    private long bytesLeft;
    private boolean truncated;

    RowCollector(long mostRows, long mostBytes) {
        this.mostRows = mostRows;
        this.bytesLeft = mostBytes;
    }

    @Override
    public void begin(List<ResultColumn> resultColumns) {
        columns = resultColumns;
    }

    @Override
    public boolean accept(List<JsonNode> row) {
        for (JsonNode cell : row) {
            bytesLeft -= CELL_BYTES
                    + (cell.isNumber() || cell.isNull() ? 0 : Cells.text(cell).length());
        }
        truncated = values.size() == mostRows || bytesLeft < 0;
        return !truncated && values.add(row);
    }

    Rows rows() {
        return new Rows(columns, values, truncated);
    }

    Rows rowsSoFar() {
        return new Rows(columns, values, true);
    }
}
