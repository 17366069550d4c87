package dev.plainquery.sql.dialect.mysql;

import dev.plainquery.catalog.ValueType;
import dev.plainquery.sql.dialect.jdbc.ResultReader;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.GregorianCalendar;
import org.jspecify.annotations.Nullable;

/** A zero date, which stands for a missing one, is null. */
final class MysqlResults extends ResultReader {
    @Override
    protected ValueType typeOf(ResultSetMetaData description, int column) throws SQLException {
        boolean oneBit = description.getColumnTypeName(column).equals("BIT") && description.getPrecision(column) == 1;
        return oneBit ? ValueType.BOOLEAN : super.typeOf(description, column);
    }

    /** The server shows a {@code TIMESTAMP} in the session's time zone. */
    @Override
    protected @Nullable Instant instant(ResultSet row, int column, ZoneId zone) throws SQLException {
        LocalDateTime local = timestamp(row, column);
        return local == null ? null : local.atZone(zone).toInstant();
    }

    @Override
    protected @Nullable String date(ResultSet row, int column) throws SQLException {
        String text = row.getString(column);
        return text == null || text.contains("-00") ? null : text;
    }

    @Override
    protected @Nullable LocalDateTime timestamp(ResultSet row, int column) throws SQLException {
        try {
            // Left to itself, the driver goes through the JVM's zone, and moves a time that its clocks skip.
            return super.timestamp(row, column) == null
                    ? null
                    : LocalDateTime.ofInstant(
                            row.getTimestamp(column, GregorianCalendar.from(Instant.EPOCH.atZone(ZoneOffset.UTC)))
                                    .toInstant(),
                            ZoneOffset.UTC);
        } catch (DateTimeException zeroMonthOrDay) {
            return null;
        }
    }
}
