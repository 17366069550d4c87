package dev.plainquery.sql.dialect.jdbc;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** A row of one of a dialect's own queries. Null is held as empty text, and cells count from 0. */
public record TextRow(List<String> cells) {
    public static List<TextRow> all(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            ResultSet result = statement.executeQuery(sql);
            int width = result.getMetaData().getColumnCount();
            List<TextRow> rows = new ArrayList<>();
            while (result.next()) {
                List<String> cells = new ArrayList<>(width);
                for (int column = 1; column <= width; column++) {
                    cells.add(Objects.requireNonNullElse(result.getString(column), ""));
                }
                rows.add(new TextRow(cells));
            }
            return rows;
        }
    }

    public String text(int index) {
        return cells.get(index);
    }

    public Optional<String> optional(int index) {
        return Optional.of(text(index)).filter(text -> !text.isEmpty());
    }

    public boolean isSet(int index) {
        return text(index).equals("1");
    }
}
