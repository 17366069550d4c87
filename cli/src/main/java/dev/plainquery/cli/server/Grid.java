package dev.plainquery.cli.server;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** Rows of cells under named columns. */
public record Grid(List<String> columns, List<List<JsonNode>> rows) {

    public static Grid of(List<String> columns, List<? extends List<?>> values) {
        return new Grid(
                columns,
                values.stream()
                        .map(row -> row.stream()
                                .map(ExactJson.MAPPER::<JsonNode>valueToTree)
                                .toList())
                        .toList());
    }

    /** A text as it is, and anything else as JSON. */
    public static String textOf(JsonNode cell) {
        return cell.isTextual() ? cell.asText() : ExactJson.write(cell);
    }
}
