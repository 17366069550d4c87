package dev.plainquery.sqlgen.writing;

import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.sqlgen.research.ViewIndexes;
import dev.plainquery.sqlgen.search.SchemaSearch.ColumnHit;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A model's mapping of a question's words to columns, checked against the catalog.
 *
 * @param text its lines, each with a real column or with the word that there is none
 */
record FieldMap(String text, Set<TableName> tables) {
    private static final String NAME = "(?:\"[^\"\\n]++\"|\\[[^]\\n]++]|[\\p{L}_][\\p{L}\\p{N}_]*+)";
    private static final Pattern FIELD = Pattern.compile("(?:" + NAME + "\\.)?(" + NAME + ")\\.(" + NAME + ")");
    private static final Pattern LINE = Pattern.compile("[\\s*-]*+(.{1,100}?)\\s*(?:=|->|→|:)(.+)");
    private static final int MOST_LINES = 20;

    static FieldMap checked(String reply, ViewIndexes indexes) {
        Set<TableName> tables = new LinkedHashSet<>();
        List<String> lines = new ArrayList<>();
        for (String line : reply.replace("`", "").lines().limit(MOST_LINES).toList()) {
            Matcher mapping = LINE.matcher(line);
            if (mapping.matches()) {
                FIELD.matcher(mapping.group(2))
                        .results()
                        .forEach(field -> lines.add(mapping.group(1) + " = "
                                + resolved(unquoted(field.group(1)), unquoted(field.group(2)), indexes, tables)));
            }
        }
        return new FieldMap(lines.isEmpty() ? "none" : String.join("\n", lines), tables);
    }

    private static String resolved(String tableName, String columnName, ViewIndexes indexes, Set<TableName> tables) {
        List<String> real = new ArrayList<>();
        for (Table table : indexes.catalog().tablesNamed(tableName)) {
            table.columns().stream()
                    .filter(column -> column.name().equalsIgnoreCase(columnName))
                    .forEach(column -> {
                        tables.add(table.name());
                        real.add(indexes.spelling().column(table.name(), column.name()));
                    });
        }
        if (!real.isEmpty()) {
            return String.join(" or ", real);
        }
        List<ColumnHit> nearest = indexes.columnsLike(tableName + " " + columnName, 3);
        nearest.stream().limit(1).forEach(hit -> tables.add(hit.table()));
        return "not " + tableName + "." + columnName + ", which does not exist"
                + nearest.stream()
                        .map(hit -> "; perhaps " + indexes.spelling().column(hit.table(), hit.column()))
                        .collect(Collectors.joining());
    }

    private static String unquoted(String name) {
        return name.replaceAll("^[\"\\[]|[\"\\]]$", "");
    }
}
