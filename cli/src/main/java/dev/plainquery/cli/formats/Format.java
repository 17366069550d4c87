package dev.plainquery.cli.formats;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.cli.server.ExactJson;
import dev.plainquery.cli.server.Grid;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;

/** The ways to print rows. */
public enum Format {
    TABLE,
    CSV,
    JSON;

    private static final Pattern FORMULA = Pattern.compile("\\s*[=+@-]|[\\t\\r]");
    private static final Pattern SIGNED_NUMBER = Pattern.compile("-\\d+(\\.\\d+)?");

    public String of(Grid grid) {
        return switch (this) {
            case TABLE -> new TextTable(grid).toString();
            case CSV -> csv(grid);
            case JSON -> json(grid);
        };
    }

    private static String csv(Grid grid) {
        Stream<Stream<String>> header = Stream.of(grid.columns().stream().map(Format::inert));
        Stream<Stream<String>> rows =
                grid.rows().stream().map(row -> row.stream().map(Format::csvCell));
        return Stream.concat(header, rows)
                .map(cells -> CSVFormat.DEFAULT.format(cells.toArray()))
                .collect(Collectors.joining("\n"));
    }

    private static String csvCell(JsonNode cell) {
        return cell.isNull() ? "" : inert(Grid.textOf(cell));
    }

    /** A spreadsheet would run a cell that begins like a formula. */
    private static String inert(String text) {
        return FORMULA.matcher(text).lookingAt() && !SIGNED_NUMBER.matcher(text).matches() ? "'" + text : text;
    }

    private static String json(Grid grid) {
        return grid.rows().stream()
                .map(row -> {
                    Map<String, JsonNode> cells = new LinkedHashMap<>();
                    IntStream.range(0, row.size())
                            .forEach(index -> cells.put(grid.columns().get(index), row.get(index)));
                    return ExactJson.write(cells);
                })
                .collect(Collectors.joining(",\n ", "[", "]"));
    }
}
