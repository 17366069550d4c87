package dev.plainquery.sql.dialect.engine;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** Takes a result as it is read. */
public interface RowSink {
    /** Called once, before any row. */
    void begin(List<ResultColumn> columns);

    /** Returns false to have no more rows read. {@link Rows} says what the cells hold. */
    boolean accept(List<JsonNode> row);
}
