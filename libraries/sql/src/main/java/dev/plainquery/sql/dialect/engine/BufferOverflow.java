package dev.plainquery.sql.dialect.engine;

import java.sql.SQLException;

/** More rows came at once than a session may hold. */
public final class BufferOverflow extends SQLException {
    public BufferOverflow(SQLException cause) {
        super("The rows are too large to read.", cause);
    }
}
