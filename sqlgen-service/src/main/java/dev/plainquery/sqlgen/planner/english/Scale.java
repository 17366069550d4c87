package dev.plainquery.sqlgen.planner.english;

import dev.plainquery.catalog.words.DataFiles;
import java.util.List;

/**
 * What an adjective measures.
 *
 * @param degrees such as old, older, oldest
 * @param rising whether more of the adjective is a higher number, where it describes a number that is named
 * @param nouns what it measures when no number is named, the likeliest first; a minus sign means that less is more
 */
public record Scale(List<String> degrees, boolean rising, boolean general, List<String> nouns) {
    public static final List<Scale> ALL = DataFiles.lines(Scale.class, "adjectives.txt").stream()
            .map(line -> line.split("\\s*\\|\\s*", -1))
            .map(cells -> new Scale(
                    List.of(cells[0].split(", ")),
                    !cells[1].equals("down"),
                    !cells[1].isEmpty(),
                    cells[2].isEmpty() ? List.of() : List.of(cells[2].split(" "))))
            .toList();
}
