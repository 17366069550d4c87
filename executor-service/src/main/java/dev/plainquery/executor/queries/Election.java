package dev.plainquery.executor.queries;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.sql.dialect.engine.Cells;
import dev.plainquery.sql.dialect.engine.Rows;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Chooses among candidates by their results. Only one result is kept for each that differs. */
final class Election {
    /** Sums of floating-point numbers differ in their last digits with the order of the rows. */
    private static final MathContext PRECISION = new MathContext(12);

    private final Map<Map<List<String>, Long>, Party> parties = new LinkedHashMap<>();
    private final boolean contested;

    /** The first candidate that gave a result, and the votes of all that gave the same. */
    record Party(Candidate candidate, Rows rows, int votes) {}

    Election(int candidates) {
        this.contested = candidates > 1;
    }

    void count(Candidate candidate, Rows rows) {
        parties.merge(
                contested ? essence(rows) : Map.of(),
                new Party(candidate, rows, candidate.votes()),
                (first, later) -> new Party(first.candidate(), first.rows(), first.votes() + later.votes()));
    }

    /** On a tie, a result that holds something comes before an empty one, and then the writer's own order. */
    Optional<Party> winner() {
        return parties.values().stream()
                .max(Comparator.comparingInt(Party::votes).thenComparing(party -> holdsSomething(party.rows())));
    }

    boolean isDivided() {
        return parties.size() > 1;
    }

    private static boolean holdsSomething(Rows rows) {
        return rows.values().stream().flatMap(List::stream).anyMatch(cell -> !cell.isNull());
    }

    /** The rows without their order, and their cells without the columns' names and order. */
    private static Map<List<String>, Long> essence(Rows rows) {
        return rows.values().stream()
                .collect(Collectors.groupingBy(
                        row -> row.stream().map(Election::essence).sorted().toList(), Collectors.counting()));
    }

    private static String essence(JsonNode cell) {
        if (!cell.isNumber()) {
            return cell.getNodeType() + Cells.text(cell);
        }
        BigDecimal number = cell.decimalValue().stripTrailingZeros();
        return (number.scale() > 0 ? number.round(PRECISION).stripTrailingZeros() : number).toString();
    }
}
