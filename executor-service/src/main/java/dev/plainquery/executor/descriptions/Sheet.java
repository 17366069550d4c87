package dev.plainquery.executor.descriptions;

import java.text.Normalizer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The cells of a CSV file or a worksheet, without its empty rows.
 *
 * @param delimiter what stood between the cells of a CSV file; empty for a worksheet
 * @param brokenLine where a quote that is not closed ended the reading, which a wrong delimiter can also cause
 */
record Sheet(List<Row> rows, String delimiter, @Nullable Integer brokenLine) {

    record Row(int line, List<String> cells) {
        /** Empty past the end of the row, and for the position -1 of a heading that is not there. */
        String cell(int position) {
            return position < 0 || position >= cells.size() ? "" : tidy(cells.get(position));
        }

        /** Up to the last cell that holds something. */
        int width() {
            int width = cells.size();
            while (width > 0 && cell(width - 1).isEmpty()) {
                width--;
            }
            return width;
        }
    }

    static String tidy(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFC)
                .replaceAll("[\\x00\\u200B\\uFEFF]", "")
                .replaceAll("\\r\\n?", "\n")
                .replaceAll("[\\p{Zs}]", " ")
                .strip();
    }
}
