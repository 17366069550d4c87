package dev.plainquery.sqlgen.planner.english;

import dev.plainquery.catalog.words.DataFiles;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A unit of measurement, and how many of its dimension's smallest unit it is. */
public record Unit(String dimension, BigDecimal size) {
    private static final Map<String, Unit> BY_WORD = read();

    /** @param word in the singular */
    public static Optional<Unit> named(String word) {
        return Optional.ofNullable(BY_WORD.get(word));
    }

    public BigDecimal convert(BigDecimal amount, Unit target) {
        return amount.multiply(size).divide(target.size, MathContext.DECIMAL64);
    }

    private static Map<String, Unit> read() {
        Map<String, Unit> units = new HashMap<>();
        for (String line : DataFiles.lines(Unit.class, "units.txt")) {
            List<String> cells = List.of(line.split(" +"));
            Unit unit = new Unit(cells.get(0), new BigDecimal(cells.get(1)));
            cells.subList(2, cells.size()).forEach(word -> units.put(word, unit));
        }
        return units;
    }
}
