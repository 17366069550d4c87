package dev.plainquery.sql.dialect.mysql;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.VirtualSource.Spelling;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.documents.JsonOperators;
import dev.plainquery.sql.documents.composed.JsonSpelling;
import dev.plainquery.sql.documents.composed.JsonValue;
import dev.plainquery.sql.documents.composed.PathFunctions;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Uses what MySQL and MariaDB share: functions, and neither {@code ->>} nor a cast to JSON. */
final class MysqlJson implements JsonSpelling {
    private static final Pattern BEYOND_ASCII = Pattern.compile("[^\\x00-\\x7F]");

    private final Grammar grammar = new MysqlGrammar();

    @Override
    public boolean mayHoldDocuments(Column column) {
        return column.type() == ValueType.JSON || column.databaseType().equals("longtext");
    }

    @Override
    public JsonOperators operators() {
        return new PathFunctions(Set.of("json_extract", "json_value"));
    }

    @Override
    public JsonValue ofColumn(String column) {
        return value("CASE WHEN JSON_VALID(" + column + ") THEN " + column + " END");
    }

    /** MariaDB compares keys as they are written, and many programs write all but ASCII in escapes. */
    @Override
    public JsonValue at(JsonValue holder, List<String> keys) {
        String path = PathFunctions.path(keys);
        String escaped = BEYOND_ASCII
                .matcher(path)
                .replaceAll(letter ->
                        letter.group().chars().mapToObj("\\\\u%04x"::formatted).collect(Collectors.joining()));
        return value(
                path.equals(escaped)
                        ? extract(holder, path)
                        : "COALESCE(" + extract(holder, path) + ", " + extract(holder, escaped) + ")");
    }

    private String extract(JsonValue holder, String path) {
        return "JSON_EXTRACT(" + holder.json() + ", " + grammar.textLiteral(path) + ")";
    }

    private static JsonValue value(String json) {
        return new JsonValue(
                json,
                "CASE WHEN JSON_TYPE(%1$s) <> 'NULL' THEN JSON_UNQUOTE(%1$s) END".formatted(json),
                "JSON_TYPE(" + json + ")");
    }

    @Override
    public Unnested elements(String array, String alias) {
        return new Unnested(rowsOf(array, alias), value(alias + ".element"), alias + ".place");
    }

    @Override
    public Unnested entries(String object, String alias) {
        return new Unnested(
                rowsOf("JSON_KEYS(" + object + ")", alias),
                value("JSON_EXTRACT(" + object + ", CONCAT('$.', " + alias + ".element))"),
                "JSON_UNQUOTE(" + alias + ".element)");
    }

    private static String rowsOf(String array, String alias) {
        return " CROSS JOIN JSON_TABLE(" + array + ", '$[*]' COLUMNS (place FOR ORDINALITY, element json PATH '$')) AS "
                + alias;
    }

    @Override
    public String arrayOf(JsonValue value) {
        return "CONCAT('[', " + value.json() + ", ']')";
    }

    @Override
    public String outline(String json) {
        return digest("COALESCE(JSON_KEYS(%1$s), JSON_KEYS(%1$s, '$[0]'))".formatted(json));
    }

    @Override
    public String digest(String text) {
        return "SHA2(" + text + ", 256)";
    }

    @Override
    public String asText(String column) {
        return "CONCAT(" + column + ")";
    }

    @Override
    public String number(JsonValue value, @Nullable Spelling spelling) {
        return new MysqlTextReading(value.text(), grammar).number(value.isNumber(), spelling);
    }

    @Override
    public String moment(String text, ValueType type, @Nullable Spelling spelling) {
        return new MysqlTextReading(text, grammar).moment(type, spelling);
    }

    @Override
    public String isAmbiguousDate(String text) {
        return new MysqlTextReading(text, grammar).isAmbiguousDate();
    }

    @Override
    public String truth(String number) {
        return number;
    }
}
