package dev.plainquery.sqlgen.planner;

import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.sqlgen.planner.english.WordClass;
import dev.plainquery.sqlgen.planner.schema.ColumnGuide;
import dev.plainquery.sqlgen.planner.schema.ColumnGuide.Use;
import dev.plainquery.sqlgen.planner.schema.Schema;
import dev.plainquery.sqlgen.planner.schema.TableGuide;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Questions that show what can be asked of a database, from the templates in {@code suggestions.txt}. */
final class Suggestions {
    private static final List<String> TEMPLATES = DataFiles.lines(Suggestions.class, "suggestions.txt");
    private static final Pattern BLANK = Pattern.compile("\\{(\\w+)}");
    private static final int MOST_TABLES = 5;
    private static final int SAME_TABLE = 4;

    private final Schema schema;

    Suggestions(Schema schema) {
        this.schema = schema;
    }

    /** Candidates about the tables that a question names, and then the central ones. Tables and templates take turns. */
    Stream<String> about(String question) {
        List<Map<String, String>> tables = Stream.concat(
                        Words.split(question).stream()
                                .limit(100)
                                .flatMap(word -> Stream.of(word, Words.singular(word)))
                                .flatMap(word -> schema.catalog().tablesNamed(word).stream())
                                .map(Table::name),
                        schema.centralTables().stream())
                .distinct()
                .limit(MOST_TABLES)
                .map(table -> blanks(schema.guide(table)))
                .toList();
        return IntStream.range(0, tables.size() * TEMPLATES.size())
                .mapToObj(turn -> {
                    int template = turn % TEMPLATES.size();
                    int round = turn / TEMPLATES.size();
                    return filled(TEMPLATES.get(template), tables.get((round + template / SAME_TABLE) % tables.size()));
                })
                .flatMap(Optional::stream)
                .distinct();
    }

    private Map<String, String> blanks(TableGuide table) {
        Map<String, String> blanks = new HashMap<>(Map.of("things", table.plural()));
        first(table, column -> column.column().semanticType() == SemanticType.CATEGORY && column.use() == Use.TEXT)
                .ifPresent(words -> blanks.put("category", words));
        first(table, column -> column.use() == Use.NUMBER).ifPresent(words -> blanks.put("number", words));
        if (table.usualDates().size() == 1 && !table.holdsNamedThings()) {
            blanks.put("events", table.plural());
        }
        table.table().foreignKeys().stream()
                .filter(key -> !key.to().equals(table.name())
                        && schema.catalog().table(key.to()).isPresent())
                .map(key -> schema.guide(key.to()))
                .filter(TableGuide::holdsNamedThings)
                .findFirst()
                .ifPresent(parent -> {
                    blanks.put("parent", parent.singular());
                    blanks.put("parents", parent.plural());
                });
        if (table.says(WordClass.SALE) && !table.typical(WordClass.MONEY).isEmpty()) {
            blanks.put("revenue", "revenue");
        }
        return blanks;
    }

    private static Optional<String> first(TableGuide table, Predicate<ColumnGuide> fits) {
        return table.columns().stream().filter(fits).map(ColumnGuide::words).findFirst();
    }

    private static Optional<String> filled(String template, Map<String, String> blanks) {
        boolean complete = BLANK.matcher(template).results().allMatch(blank -> blanks.containsKey(blank.group(1)));
        return complete
                ? Optional.of(BLANK.matcher(template)
                        .replaceAll(blank -> Matcher.quoteReplacement(blanks.getOrDefault(blank.group(1), ""))))
                : Optional.empty();
    }
}
