package dev.plainquery.cli.formats;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.cli.process.Terminal;
import dev.plainquery.cli.server.Grid;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rows in aligned columns, a line each. Long texts are cut; numbers never are. */
final class TextTable {

    private static final int MOST_CHARACTERS = 80;
    private static final Pattern LINE_BREAKS = Pattern.compile("[\\t\\r\\n]+");
    private static final Pattern TWO_CELLS_WIDE = Pattern.compile(
            "[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsHangul}\\p{IsEmoji_Presentation}\\x{3000}-\\x{303F}\\x{FF01}-\\x{FF60}]");
    private static final Pattern NO_CELLS_WIDE = Pattern.compile("[\\p{Mn}\\p{Cf}]");

    private final List<String> header;
    private final List<List<String>> rows;
    private final int[] widths;
    private final boolean[] numeric;

    TextTable(Grid grid) {
        header = grid.columns().stream().map(TextTable::oneLine).toList();
        rows = grid.rows().stream()
                .map(row -> row.stream().map(TextTable::shown).toList())
                .toList();
        widths = header.stream().mapToInt(TextTable::width).toArray();
        numeric = new boolean[widths.length];
        for (int row = 0; row < rows.size(); row++) {
            for (int column = 0; column < widths.length; column++) {
                widths[column] = Math.max(widths[column], width(rows.get(row).get(column)));
                numeric[column] |= grid.rows().get(row).get(column).isNumber();
            }
        }
    }

    @Override
    public String toString() {
        List<String> rule = Arrays.stream(widths).mapToObj("-"::repeat).toList();
        return Stream.concat(Stream.of(header, rule), rows.stream())
                .map(this::line)
                .collect(Collectors.joining("\n"));
    }

    private String line(List<String> cells) {
        return IntStream.range(0, widths.length)
                .mapToObj(column -> {
                    String padding = " ".repeat(widths[column] - width(cells.get(column)));
                    return numeric[column] ? padding + cells.get(column) : cells.get(column) + padding;
                })
                .collect(Collectors.joining("  "))
                .stripTrailing();
    }

    private static String shown(JsonNode cell) {
        String text = cell.isNull() ? "NULL" : Grid.textOf(cell);
        boolean whole = cell.isNumber() || text.codePointCount(0, text.length()) <= MOST_CHARACTERS;
        return oneLine(whole ? text : text.substring(0, text.offsetByCodePoints(0, MOST_CHARACTERS - 1)) + "…");
    }

    private static String oneLine(String text) {
        return Terminal.harmless(LINE_BREAKS.matcher(text).replaceAll(" "));
    }

    private static int width(String text) {
        if (text.chars().allMatch(character -> character < 0x80)) {
            return text.length();
        }
        return (int) (text.codePoints().count()
                + TWO_CELLS_WIDE.matcher(text).results().count()
                - NO_CELLS_WIDE.matcher(text).results().count());
    }
}
