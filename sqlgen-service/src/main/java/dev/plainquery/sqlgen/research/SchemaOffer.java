package dev.plainquery.sqlgen.research;

import dev.plainquery.catalog.TableName;
import dev.plainquery.model.Prompt;
import java.util.List;
import java.util.Map;

/** The tables that a prompt shows, and their text. */
public record SchemaOffer(List<TableName> tables, String text) {
    static SchemaOffer of(Map<TableName, String> lines) {
        return new SchemaOffer(List.copyOf(lines.keySet()), String.join("\n", lines.values()));
    }

    public int tokens() {
        return Prompt.estimateTokens(text);
    }
}
