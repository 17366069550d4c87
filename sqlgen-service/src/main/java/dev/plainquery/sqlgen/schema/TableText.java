package dev.plainquery.sqlgen.schema;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.ColumnProfile;
import dev.plainquery.catalog.Relationship;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.sqlgen.words.Token;
import dev.plainquery.sqlgen.words.Tokens;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A table as one line of a prompt: names as they must be typed, types, keys, descriptions and a few values. */
public final class TableText {
    private static final Set<String> FILLER_WORDS = DataFiles.words(TableText.class, "filler-words.txt");
    private static final Set<String> UNSAMPLED_WORDS = DataFiles.words(TableText.class, "unsampled-words.txt");
    private static final Pattern SPACING = Pattern.compile("[\\s\\p{Cntrl}]+");
    private static final int LONGEST_DESCRIPTION = 400;
    private static final int LONGEST_SAMPLE = 24;
    private static final int MOST_LABELS = 30;
    private static final int MOST_LISTED_IN_FULL = 6;
    private static final int SAMPLES = 2;

    private final Spelling spelling;
    private final boolean showsValues;

    public TableText(Spelling spelling, boolean showsValues) {
        this.spelling = spelling;
        this.showsValues = showsValues;
    }

    /** With everything that is known. */
    public String whole(Table table) {
        return line(table, table.columns(), column -> true, column -> true);
    }

    /**
     * For a prompt in which room is short.
     *
     * @param detailed the columns that get their values, and their descriptions where those say more than their names
     */
    public String part(Table table, List<Column> columns, Predicate<Column> detailed) {
        return line(table, columns, detailed, column -> saysMore(table, column));
    }

    private String line(Table table, List<Column> columns, Predicate<Column> detailed, Predicate<Column> described) {
        List<String> parts = new ArrayList<>();
        for (Column column : columns) {
            String details = detailed.test(column)
                    ? values(column) + (described.test(column) ? comment(column.description()) : "")
                    : "";
            parts.add(
                    spelling.grammar().identifier(column.name()) + " " + type(column) + keys(table, column) + details);
        }
        if (columns.size() < table.columns().size()) {
            parts.add("... " + (table.columns().size() - columns.size()) + " more");
        }
        if (table.primaryKey().size() > 1) {
            parts.add("PK " + spelling.list(table.primaryKey()));
        }
        table.foreignKeys().stream()
                .filter(key -> key.fromColumns().size() > 1)
                .forEach(key -> parts.add(spelling.list(key.fromColumns()) + reference(key)));
        return spelling.table(table.name()) + "(" + String.join(", ", parts) + ")" + comment(table.description());
    }

    private String keys(Table table, Column column) {
        List<String> alone = List.of(column.name());
        return (table.primaryKey().equals(alone) ? " PK" : "")
                + table.foreignKeys().stream()
                        .filter(key -> key.fromColumns().equals(alone))
                        .map(this::reference)
                        .collect(Collectors.joining());
    }

    private String reference(Relationship key) {
        return " FK " + spelling.table(key.to()) + spelling.list(key.toColumns());
    }

    /** The plain type beneath, where a length or a domain's name would tell the model nothing. */
    private static String type(Column column) {
        return switch (column.type()) {
            case INTEGER -> "int";
            case DECIMAL, FLOAT, TEXT, ENUM, BOOLEAN, DATE, TIME, TIMESTAMP, INTERVAL, UUID ->
                column.type().name().toLowerCase(Locale.ROOT);
            case TIMESTAMP_WITH_ZONE, JSON, ARRAY, BINARY, OTHER -> column.databaseType();
        };
    }

    private String values(Column column) {
        if (!showsValues || column.semanticType() == SemanticType.SENSITIVE) {
            return "";
        }
        if (!column.enumLabels().isEmpty()) {
            return listed(column.enumLabels(), MOST_LABELS, true);
        }
        ColumnProfile profile = column.profile();
        if (profile == null
                || !column.type().isTextual()
                || Words.stems(column.name()).stream().anyMatch(UNSAMPLED_WORDS::contains)) {
            return "";
        }
        List<String> samples = profile.commonValues().stream()
                .filter(value ->
                        value.length() <= LONGEST_SAMPLE && value.chars().noneMatch(Character::isISOControl))
                .toList();
        boolean all = profile.coverage() == ColumnProfile.Coverage.ALL
                && samples.size() == profile.commonValues().size()
                && samples.size() <= MOST_LISTED_IN_FULL;
        return switch (column.semanticType()) {
            case CATEGORY, FLAG -> listed(samples, all ? MOST_LISTED_IN_FULL : SAMPLES, all);
            // One value shows how a code, a date or a number is spelt as text.
            case IDENTIFIER, AMOUNT, NUMBER, DATE -> listed(samples, 1, false);
            case ENTITY, TEXT, SENSITIVE, OTHER -> "";
        };
    }

    private String listed(List<String> values, int most, boolean complete) {
        return values.isEmpty()
                ? ""
                : values.stream()
                        .limit(most)
                        .map(spelling.grammar()::textLiteral)
                        .collect(Collectors.joining(",", " [", complete && values.size() <= most ? "]" : ",..]"));
    }

    /** On one line, and unable to end its own comment. */
    private static String comment(@Nullable String description) {
        if (description == null || description.isBlank()) {
            return "";
        }
        String text = SPACING.matcher(description)
                .replaceAll(" ")
                .replace("*/", "* /")
                .strip();
        return " /* " + (text.length() > LONGEST_DESCRIPTION ? text.substring(0, LONGEST_DESCRIPTION) + "..." : text)
                + " */";
    }

    private static boolean saysMore(Table table, Column column) {
        Set<String> named = new HashSet<>(Words.stems(table.name().name() + " " + column.name()));
        return column.description() != null
                && Tokens.of(column.description()).stream()
                        .anyMatch(word -> !Token.isFunctionWord(word.folded())
                                && !named.contains(word.stem())
                                && !FILLER_WORDS.contains(word.stem()));
    }
}
