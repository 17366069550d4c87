package dev.plainquery.sql.dialect.sqlserver;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.VirtualSource.Spelling;
import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.documents.DateSpellings;
import dev.plainquery.sql.documents.JsonOperators;
import dev.plainquery.sql.documents.composed.JsonSpelling;
import dev.plainquery.sql.documents.composed.JsonValue;
import dev.plainquery.sql.documents.composed.PathFunctions;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads by {@code OPENJSON}: {@code JSON_VALUE} drops long text, and does not tell the number 1.200 from the text. */
final class SqlServerJson implements JsonSpelling {
    private static final Pattern LONG_TEXT = Pattern.compile("n?text|n?varchar\\((max|\\d{4})\\)");
    private static final String SHAPE =
            "CHOOSE(%s[type] + 1, 'NULL', 'STRING', 'NUMBER', 'BOOLEAN', 'ARRAY', 'OBJECT')";

    private final Grammar grammar = new SqlServerGrammar();

    @Override
    public boolean mayHoldDocuments(Column column) {
        return column.type() == ValueType.JSON
                || LONG_TEXT.matcher(column.databaseType()).matches();
    }

    @Override
    public JsonOperators operators() {
        return new PathFunctions(Set.of("json_query", "json_value"));
    }

    @Override
    public JsonValue ofColumn(String column) {
        String text = asText(column);
        return new JsonValue(
                "CASE WHEN ISJSON(%1$s) = 1 THEN %1$s END".formatted(text),
                "NULLIF(" + text + ", 'null')",
                "CASE WHEN ISJSON(%1$s) = 0 THEN 'STRING' WHEN CHARINDEX('[', %1$s + '[') < CHARINDEX('{', %1$s + '{') THEN 'ARRAY' WHEN ISJSON(%1$s) = 1 THEN 'OBJECT' END"
                        .formatted(text));
    }

    @Override
    public JsonValue at(JsonValue holder, List<String> path) {
        String parent = path.size() == 1 ? holder.json() : query(holder, path.subList(0, path.size() - 1));
        String member = " FROM OPENJSON(" + parent + ") AS member WHERE member.[key] = "
                + grammar.textLiteral(path.getLast()) + ")";
        return new JsonValue(
                query(holder, path),
                "(SELECT TOP (1) member.[value]" + member,
                "(SELECT TOP (1) " + SHAPE.formatted("member.") + member);
    }

    private String query(JsonValue holder, List<String> path) {
        return "JSON_QUERY(" + holder.json() + ", " + grammar.textLiteral(PathFunctions.path(path)) + ")";
    }

    @Override
    public Unnested elements(String array, String alias) {
        return unnested(array, alias, "TRY_CAST(" + alias + ".[key] AS int) + 1");
    }

    /** A key comes in a binary collation, which would clash with any column that it is joined to. */
    @Override
    public Unnested entries(String object, String alias) {
        return unnested(object, alias, alias + ".[key] COLLATE DATABASE_DEFAULT");
    }

    private static Unnested unnested(String collection, String alias, String place) {
        JsonValue element = new JsonValue(
                "CASE WHEN %1$s.[type] IN (4, 5) THEN %1$s.[value] END".formatted(alias),
                alias + ".[value]",
                SHAPE.formatted(alias + "."));
        return new Unnested(" CROSS APPLY OPENJSON(" + collection + ") AS " + alias, element, place);
    }

    @Override
    public String arrayOf(JsonValue value) {
        return "'[' + CASE WHEN " + value.is("STRING") + " THEN '\"' + STRING_ESCAPE(" + value.text()
                + ", 'json') + '\"' ELSE " + value.text() + " END + ']'";
    }

    @Override
    public String outline(String json) {
        return "(SELECT CHECKSUM_AGG(CHECKSUM(member.[key])) FROM OPENJSON(COALESCE(JSON_QUERY(%1$s, '$[0]'), %1$s)) AS member)"
                .formatted(json);
    }

    @Override
    public String digest(String text) {
        return "HASHBYTES('SHA2_256', " + text + ")";
    }

    @Override
    public String asText(String column) {
        return "CAST(" + column + " AS nvarchar(max))";
    }

    @Override
    public String number(JsonValue value, @Nullable Spelling spelling) {
        String either = spelling == Spelling.DECIMAL_COMMA
                ? "COALESCE(readings.by_comma, readings.by_point)"
                : "COALESCE(readings.by_point, readings.by_comma)";
        boolean settled = spelling == Spelling.DECIMAL_COMMA || spelling == Spelling.DECIMAL_POINT;
        return "CASE WHEN " + value.isNumber()
                + " THEN COALESCE(TRY_CAST(%1$s AS decimal(38, 10)), TRY_CAST(TRY_CAST(%1$s AS float) AS decimal(38, 10)))"
                        .formatted(value.text())
                + " ELSE "
                + reading(
                        "read-number.sql",
                        value.text(),
                        settled
                                ? either
                                : "CASE WHEN readings.by_point <> readings.by_comma THEN NULL ELSE " + either + " END")
                + " END";
    }

    @Override
    public String moment(String text, ValueType type, @Nullable Spelling spelling) {
        String day = DateSpellings.inDoubt(
                spelling,
                "COALESCE(readings.certain, readings.day_first, readings.month_first)",
                "COALESCE(readings.certain, readings.month_first, readings.day_first)",
                "CASE WHEN readings.day_first <> readings.month_first THEN NULL ELSE COALESCE(readings.certain, readings.day_first, readings.month_first) END");
        return reading(
                "read-date.sql",
                text,
                type == ValueType.DATE
                        ? day
                        : "TRY_CAST(CONVERT(nvarchar(10), " + day + ", 23) + readings.clock AS "
                                + (type == ValueType.TIMESTAMP ? "datetime2)" : "datetimeoffset)"));
    }

    @Override
    public String isAmbiguousDate(String text) {
        return reading("read-date.sql", text, "CASE WHEN readings.day_first <> readings.month_first THEN 1 END")
                + " = 1";
    }

    /** There are no regular expressions, so text is read in steps, each a row that the next one applies to. */
    private static String reading(String file, String text, String result) {
        String steps = DataFiles.lines(SqlServerJson.class, file).stream()
                .filter(line -> !line.startsWith("--"))
                .collect(Collectors.joining(" "));
        return "(SELECT " + result + " FROM (SELECT TRIM(CAST(LEFT(" + text
                + ", 100) AS nvarchar(100))) COLLATE Latin1_General_BIN2 AS written) AS given " + steps + ")";
    }

    @Override
    public String truth(String number) {
        return "CAST(" + number + " AS bit)";
    }
}
