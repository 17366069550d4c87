package dev.plainquery.benchmarks.guard;

import dev.plainquery.catalog.words.Plurals;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.sql.guard.GuardedQuery;
import dev.plainquery.sql.tree.Name;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The mistakes in names and dialect that models make, each made once in a right query. */
enum Damage {
    TABLE_NUMBER,
    TABLE_CASE,
    TABLE_SCHEMA,
    COLUMN_CASE,
    COLUMN_SPACING,
    COLUMN_NUMBER,
    COLUMN_WITH_TABLE_NAME,
    COLUMN_TYPO,
    COLUMN_SHORTENED,
    COLUMN_OF_ANOTHER_TABLE,
    DOUBLED_QUALIFIER,
    TABLE_FOR_ALIAS,
    WRONG_ALIAS,
    MISSING_QUALIFIER,
    BARE_WORD,
    DOUBLE_QUOTED_TEXT,
    LITERAL_CASE,
    TOP,
    LIMIT_WITH_COMMA,
    NULL_FUNCTION,
    BACKTICKS,
    BRACKETS;

    /** Empty where the query offers no place for this mistake. */
    Optional<String> apply(GuardedQuery right, Random random) {
        Damager damager = new Damager(right.resolved(), random);
        String sql = right.sql();
        return switch (this) {
            case TABLE_NUMBER -> damager.table(name -> Name.path(otherNumber(name)));
            case TABLE_CASE -> damager.table(name -> Name.path(capitalised(name)));
            case TABLE_SCHEMA -> damager.table(name -> Name.path("dbo", name));
            case COLUMN_CASE -> damager.column(column -> capitalised(column.name()));
            case COLUMN_SPACING -> damager.column(column -> column.name().replace("_", ""));
            case COLUMN_NUMBER -> damager.column(column -> otherNumber(column.name()));
            case COLUMN_WITH_TABLE_NAME ->
                damager.column(column ->
                        Words.singular(column.table().orElseThrow().name().name()) + "_" + column.name());
            case COLUMN_TYPO ->
                damager.column(column -> new StringBuilder(column.name() + " ")
                        .deleteCharAt(1 + random.nextInt(column.name().length()))
                        .toString()
                        .strip());
            case COLUMN_SHORTENED -> damager.column(column -> column.name().replaceFirst(".*_(?=.)", ""));
            case COLUMN_OF_ANOTHER_TABLE -> damager.column(column -> damager.anyColumnName());
            case DOUBLED_QUALIFIER ->
                damager.qualifier(
                        (alias, table) -> random.nextBoolean() ? Name.path(table, alias) : Name.path(alias, table));
            case TABLE_FOR_ALIAS -> damager.qualifier((alias, table) -> Name.path(table));
            case WRONG_ALIAS -> damager.qualifier((alias, table) -> List.of(damager.anySourceName()));
            case MISSING_QUALIFIER -> damager.qualifier((alias, table) -> List.of());
            case BARE_WORD -> replaced(sql, "(?<== )'(\\p{Alpha}\\w*)'", "$1");
            case DOUBLE_QUOTED_TEXT -> replaced(sql, "(?<== |LIKE )'([^'\"]+)'", "\"$1\"");
            case LITERAL_CASE ->
                Optional.of(Pattern.compile("(?<== )'[^']+'")
                        .matcher(sql)
                        .replaceFirst(
                                match -> Matcher.quoteReplacement(match.group().toLowerCase(Locale.ROOT))));
            case TOP ->
                sql.matches("(?s).*\n(UNION|INTERSECT|EXCEPT).*")
                        ? Optional.empty()
                        : replaced(sql, "(?sm)^(SELECT(?: DISTINCT)?)(.*)\nLIMIT (\\d+)\\z", "$1 TOP $3$2");
            case LIMIT_WITH_COMMA -> replaced(sql, "LIMIT (\\d+)\\z", "LIMIT 0, $1");
            case NULL_FUNCTION ->
                replaced(
                        sql,
                        "coalesce\\(",
                        List.of("IFNULL(", "ISNULL(", "NVL(").get(random.nextInt(3)));
            case BACKTICKS -> replaced(sql, "(?m)^FROM (\\w+)(?= |$)", "FROM `$1`");
            case BRACKETS -> replaced(sql, "(?m)^FROM (\\w+)(?= |$)", "FROM [$1]");
        };
    }

    private static Optional<String> replaced(String sql, String pattern, String replacement) {
        return Optional.of(sql.replaceFirst(pattern, replacement)).filter(damaged -> !damaged.equals(sql));
    }

    private static String otherNumber(String name) {
        return name.endsWith("s") ? Words.singular(name) : Plurals.of(name);
    }

    private static String capitalised(String name) {
        return Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }
}
