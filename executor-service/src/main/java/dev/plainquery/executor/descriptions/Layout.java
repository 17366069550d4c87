package dev.plainquery.executor.descriptions;

import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.catalog.words.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Which of a sheet's columns hold what; -1 where none does.
 *
 * @param firstRow the position of the first row below the headings
 * @param tableDescription a second description, in sheets that repeat the table's own beside each column's
 */
record Layout(int firstRow, int schema, int table, int column, int description, int tableDescription, int width) {
    private static final Map<String, String> HEADINGS =
            DataFiles.pairs(Layout.class, "headings.txt").entrySet().stream()
                    .flatMap(entry -> Stream.of(entry.getValue().split(","))
                            .map(heading -> Map.entry(letters(heading), entry.getKey())))
                    .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

    private static final int MOST_TITLE_ROWS = 50;

    static Optional<Layout> byHeadings(Sheet sheet) {
        return IntStream.range(0, Math.min(sheet.rows().size(), MOST_TITLE_ROWS))
                .mapToObj(position -> headedBy(sheet.rows().get(position), position + 1))
                .flatMap(Optional::stream)
                .findFirst();
    }

    /** With no headings: a table and its description, or a table, a column and a description. */
    static Optional<Layout> byPosition(Sheet sheet) {
        int width = sheet.rows().stream().mapToInt(Sheet.Row::width).max().orElse(0);
        // Headings that lack a description must not pass for a first entry.
        boolean headed = sheet.rows().stream()
                .limit(MOST_TITLE_ROWS)
                .anyMatch(row -> roles(row).containsAll(List.of("table", "column")));
        return switch (headed ? 0 : width) {
            case 2 -> Optional.of(new Layout(0, -1, 0, -1, 1, -1, width));
            case 3 -> Optional.of(new Layout(0, -1, 0, 1, 2, -1, width));
            default -> Optional.empty();
        };
    }

    static Optional<Layout> headedBy(Sheet.Row row, int firstRow) {
        List<String> roles = roles(row);
        int description = roles.contains("description") ? roles.indexOf("description") : roles.indexOf("remark");
        int tableDescription = roles.indexOf("table description");
        return roles.contains("table") && Math.max(description, tableDescription) >= 0
                ? Optional.of(new Layout(
                        firstRow,
                        roles.indexOf("schema"),
                        roles.indexOf("table"),
                        roles.indexOf("column"),
                        description,
                        tableDescription,
                        roles.size()))
                : Optional.empty();
    }

    private static List<String> roles(Sheet.Row row) {
        return IntStream.range(0, row.width())
                .mapToObj(position -> HEADINGS.getOrDefault(letters(row.cell(position)), ""))
                .toList();
    }

    /** Without any remark in brackets, as in "Column (optional)". */
    private static String letters(String heading) {
        return String.join("", Words.stems(heading.replaceAll("\\([^()]*\\)", "")));
    }
}
