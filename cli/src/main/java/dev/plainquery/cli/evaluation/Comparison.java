package dev.plainquery.cli.evaluation;

import dev.plainquery.cli.server.Grid;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Whether an answer holds a gold query's rows. The names and order of columns, and extra columns, do not count. */
public final class Comparison {

    private final boolean ordered;
    private final List<List<Value>> answerColumns;
    private final List<List<Value>> goldColumns;

    private Comparison(Grid answer, Grid gold, boolean ordered) {
        this.ordered = ordered;
        this.answerColumns = columnsOf(answer).distinct().toList();
        this.goldColumns = columnsOf(gold).toList();
    }

    public static boolean sameRows(Grid answer, Grid gold, boolean ordered) {
        int rows = gold.rows().size();
        if (answer.rows().size() != rows || rows == 0) {
            return answer.rows().size() == rows;
        }
        List<String> blank = Collections.nCopies(rows, "");
        return new Comparison(answer, gold, ordered).pairsFrom(0, blank, blank);
    }

    /** Gives each remaining gold column one of the answer's, such that the rows so far keep agreeing. */
    private boolean pairsFrom(int column, List<String> answerRows, List<String> goldRows) {
        if (column == goldColumns.size()) {
            return true;
        }
        List<Value> wanted = goldColumns.get(column);
        List<String> longerGold =
                extended(goldRows, wanted.stream().map(Value::key).toList());
        return answerColumns.stream()
                .flatMap(candidate -> asGoldKeys(candidate, wanted).stream())
                .distinct()
                .map(keys -> extended(answerRows, keys))
                .anyMatch(longer -> agree(longer, longerGold) && pairsFrom(column + 1, longer, longerGold));
    }

    /** For each row, the key of the gold value that it stands for; empty when the columns hold other values. */
    private static Optional<List<String>> asGoldKeys(List<Value> column, List<Value> gold) {
        List<Value> sortedGold = gold.stream().sorted().toList();
        List<Integer> rowsByValue = IntStream.range(0, column.size())
                .boxed()
                .sorted(Comparator.comparing(column::get))
                .toList();
        String[] keys = new String[column.size()];
        for (int rank = 0; rank < keys.length; rank++) {
            int row = rowsByValue.get(rank);
            if (!column.get(row).standsFor(sortedGold.get(rank))) {
                return Optional.empty();
            }
            keys[row] = sortedGold.get(rank).key();
        }
        return Optional.of(List.of(keys));
    }

    private boolean agree(List<String> answerRows, List<String> goldRows) {
        return ordered
                ? answerRows.equals(goldRows)
                : answerRows.stream()
                        .sorted()
                        .toList()
                        .equals(goldRows.stream().sorted().toList());
    }

    private static List<String> extended(List<String> rows, List<String> keys) {
        return IntStream.range(0, rows.size())
                .mapToObj(row -> rows.get(row) + '\0' + keys.get(row))
                .toList();
    }

    private static Stream<List<Value>> columnsOf(Grid grid) {
        return IntStream.range(0, grid.columns().size())
                .mapToObj(column -> grid.rows().stream()
                        .map(row -> Value.of(row.get(column)))
                        .toList());
    }
}
