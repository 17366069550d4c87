package dev.plainquery.sql.dialect.sqlserver;

import dev.plainquery.sql.dialect.jdbc.ResultReader;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

final class SqlServerResults extends ResultReader {
    @Override
    protected @Nullable Instant instant(ResultSet row, int column, ZoneId zone) throws SQLException {
        OffsetDateTime moment = row.getObject(column, OffsetDateTime.class);
        return moment == null ? null : moment.toInstant();
    }

    @Override
    protected @Nullable String date(ResultSet row, int column) throws SQLException {
        return Objects.toString(row.getObject(column, LocalDate.class), null);
    }
}
