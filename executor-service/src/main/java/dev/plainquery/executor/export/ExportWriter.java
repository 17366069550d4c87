package dev.plainquery.executor.export;

import dev.plainquery.sql.dialect.engine.RowSink;
import java.io.IOException;

/** Writes a result as a file, while it is read. */
interface ExportWriter extends RowSink {
    /** Called only when every row has come. A file without it must not look complete. */
    void finish() throws IOException;
}
