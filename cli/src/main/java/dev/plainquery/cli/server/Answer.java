package dev.plainquery.cli.server;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.Stream;

/** The reply of every way to ask, as the API's documentation describes it. */
public record Answer(JsonNode json) {

    /** Empty when the field is absent or null. */
    public String text(String pointer) {
        return json.at(pointer).asText("");
    }

    public Stream<JsonNode> list(String pointer) {
        return json.at(pointer).valueStream();
    }

    public String status() {
        return text("/status");
    }

    public boolean succeeded() {
        return status().equals("success");
    }

    /** False for a reply in words, and when only SQL was asked for. */
    public boolean hasRows() {
        return succeeded() && json.hasNonNull("data");
    }

    public boolean isTruncated() {
        return json.path("truncated").asBoolean();
    }

    public Grid grid() {
        List<String> columns = list("/columns").map(JsonNode::asText).toList();
        return new Grid(
                columns,
                list("/data")
                        .map(row -> columns.stream().map(row::path).toList())
                        .toList());
    }
}
