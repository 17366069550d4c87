package dev.plainquery.sql.dialect.jdbc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.events.json.Json;
import dev.plainquery.sql.dialect.engine.Cells;
import dev.plainquery.sql.dialect.engine.ResultColumn;
import dev.plainquery.sql.dialect.engine.RowSink;
import dev.plainquery.sql.dialect.engine.Run;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns a driver's rows into cells, by the {@code types.txt} beside a subclass. The JVM's time zone plays no part. */
public abstract class ResultReader {
    /** Any whole number that is spelled in so few characters fits a long. */
    private static final int LONG_CHARACTERS = 18;

    private final Map<String, String> types = DataFiles.pairs(getClass(), "types.txt");

    public final ValueType typeNamed(String name) {
        return ValueType.valueOf(
                types.getOrDefault(name.toLowerCase(Locale.ROOT).replace(" unsigned", ""), "OTHER"));
    }

    /** A value of a type with a time zone; null if there is none. */
    protected abstract @Nullable Instant instant(ResultSet row, int column, ZoneId zone) throws SQLException;

    /** A date in ISO 8601; null if there is none. */
    protected abstract @Nullable String date(ResultSet row, int column) throws SQLException;

    /** A date with a time of day; null if there is none. */
    protected @Nullable LocalDateTime timestamp(ResultSet row, int column) throws SQLException {
        return row.getObject(column, LocalDateTime.class);
    }

    protected ValueType typeOf(ResultSetMetaData description, int column) throws SQLException {
        return typeNamed(description.getColumnTypeName(column));
    }

    /** Returns whether the result has rows left that nobody wants. */
    public final boolean deliver(ResultSet result, Run run, RowSink sink) throws SQLException {
        ResultSetMetaData description = result.getMetaData();
        List<ResultColumn> columns = new ArrayList<>();
        for (int column = 1; column <= description.getColumnCount(); column++) {
            String label = description.getColumnLabel(column);
            columns.add(new ResultColumn(label.isEmpty() ? "column_" + column : label, typeOf(description, column)));
        }
        sink.begin(ResultColumn.withUniqueNames(columns));
        boolean wanted = true;
        for (long count = 0; result.next(); count++) {
            if (!wanted || count == run.mostRows()) {
                return true;
            }
            List<JsonNode> cells = new ArrayList<>(columns.size());
            for (ResultColumn column : columns) {
                cells.add(cell(result, cells.size() + 1, column.type(), run.timeZone()));
            }
            wanted = sink.accept(cells);
        }
        return false;
    }

    private JsonNode cell(ResultSet row, int column, ValueType type, ZoneId zone) throws SQLException {
        return switch (type) {
            case INTEGER -> present(row.getBigDecimal(column), ResultReader::whole);
            case DECIMAL, FLOAT -> present(row.getString(column), Cells::number);
            case BOOLEAN -> present(row.getBigDecimal(column), ResultReader::truth);
            case DATE -> present(date(row, column), TextNode::valueOf);
            case TIME -> text(row.getString(column), time -> time.replaceFirst("\\.0*$|(\\.\\d*[1-9])0+$", "$1"));
            case TIMESTAMP -> text(timestamp(row, column), DateTimeFormatter.ISO_LOCAL_DATE_TIME::format);
            case TIMESTAMP_WITH_ZONE ->
                text(
                        instant(row, column, zone),
                        instant -> DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(instant.atOffset(ZoneOffset.UTC)));
            case UUID -> text(row.getString(column), identifier -> identifier.toLowerCase(Locale.ROOT));
            case BINARY -> text(row.getBytes(column), Base64.getEncoder()::encodeToString);
            case JSON -> present(row.getString(column), ResultReader::json);
            case TEXT, ENUM, INTERVAL, ARRAY, OTHER -> present(row.getString(column), TextNode::valueOf);
        };
    }

    private static JsonNode whole(BigDecimal number) {
        return number.precision() <= LONG_CHARACTERS
                ? LongNode.valueOf(number.longValue())
                : Cells.number(number.toPlainString());
    }

    /** Where a boolean is a small integer, nothing stops it from holding another number. */
    private static JsonNode truth(BigDecimal number) {
        return number.signum() == 0 || number.intValue() == 1
                ? BooleanNode.valueOf(number.signum() != 0)
                : whole(number);
    }

    /** Where JSON is text under a check, the check may have been off, and a raw node would break the whole answer. */
    private static JsonNode json(String text) {
        try (var parser = Json.MAPPER.createParser(text)) {
            if (parser.nextToken() != null && parser.skipChildren().nextToken() == null) {
                return Cells.json(text);
            }
            return TextNode.valueOf(text);
        } catch (IOException malformed) {
            return TextNode.valueOf(text);
        }
    }

    private static <T> JsonNode text(@Nullable T value, Function<T, String> spelling) {
        return value == null ? NullNode.getInstance() : TextNode.valueOf(spelling.apply(value));
    }

    private static <T> JsonNode present(@Nullable T value, Function<T, JsonNode> cell) {
        return value == null ? NullNode.getInstance() : cell.apply(value);
    }
}
