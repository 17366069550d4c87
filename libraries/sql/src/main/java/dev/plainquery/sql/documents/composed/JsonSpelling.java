package dev.plainquery.sql.documents.composed;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.VirtualSource.Spelling;
import dev.plainquery.sql.documents.JsonOperators;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The pieces from which {@link ComposedDocumentSyntax} builds a database's queries over JSON. Arguments and results are
 * SQL text, and no result raises an error, whatever the documents hold. Readings are null where they fail.
 */
public interface JsonSpelling {
    /**
     * @param join follows the table that the collection comes from
     * @param place an element's position, from 1, or an entry's key
     */
    record Unnested(String join, JsonValue element, String place) {}

    boolean mayHoldDocuments(Column column);

    JsonOperators operators();

    JsonValue ofColumn(String column);

    /** @param path one key or more */
    JsonValue at(JsonValue holder, List<String> path);

    Unnested elements(String array, String alias);

    Unnested entries(String object, String alias);

    /** An array that holds this one value. */
    String arrayOf(JsonValue value);

    /** Something short that is equal for documents with the same keys. */
    String outline(String json);

    /** Something short that is equal for equal text, and sorts in no meaningful order. */
    String digest(String text);

    /** An ordinary column as text. */
    String asText(String column);

    String number(JsonValue value, @Nullable Spelling spelling);

    /** @param type one that has a date */
    String moment(String text, ValueType type, @Nullable Spelling spelling);

    /** A condition: the text's day and month could be swapped. */
    String isAmbiguousDate(String text);

    /** A whole number that is 1, 0 or null, as a boolean. */
    String truth(String number);
}
