package dev.plainquery.sqlgen.planner.search;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Function;

/** Runs a reader once for each promising series of choices, the likeliest first, and keeps the best readings. */
public final class Search {
    /** A reading that needs stranger choices than this is more likely wrong than meant. */
    static final double MOST_REGRET = 2.2;

    /** Readings whose costs differ by less are equally likely. */
    private static final double CLOSE = 0.3;

    /** A choice that is dearer at first can be repaid by later ones, by about this much. */
    private static final double LOOK_FURTHER = 1.3;

    private static final int MOST_ATTEMPTS = 250;

    private Search() {}

    public record Reading<T>(T value, double cost, List<Rewording> rewordings) {}

    /**
     * The best reading and those close to it, best first.
     *
     * @throws Unreadable the likeliest attempt's dead end, if no attempt succeeds
     */
    public static <T> List<Reading<T>> best(Function<Choices, T> reader) {
        PriorityQueue<Choices.Branch> queue = new PriorityQueue<>(Comparator.comparingDouble(Choices.Branch::regret));
        queue.add(new Choices.Branch(List.of(), 0));
        List<Reading<T>> readings = new ArrayList<>();
        List<Unreadable> deadEnds = new ArrayList<>();
        double horizon = MOST_REGRET;
        for (int attempt = 0; attempt < MOST_ATTEMPTS && !queue.isEmpty(); attempt++) {
            Choices.Branch branch = queue.remove();
            if (branch.regret() > horizon) {
                break;
            }
            Choices choices = new Choices(branch.script());
            try {
                readings.add(new Reading<>(reader.apply(choices), choices.cost(), choices.rewordings()));
                horizon = Math.min(horizon, branch.regret() + LOOK_FURTHER);
            } catch (Unreadable deadEnd) {
                if (deadEnds.isEmpty() || (!deadEnd.isLoose() && branch.regret() <= LOOK_FURTHER)) {
                    deadEnds.add(deadEnd);
                }
            }
            queue.addAll(choices.untried());
        }
        if (readings.isEmpty()) {
            throw deadEnds.stream()
                    .filter(deadEnd -> !deadEnd.isLoose())
                    .findFirst()
                    .orElse(deadEnds.getFirst());
        }
        readings.sort(Comparator.comparingDouble(Reading::cost));

        double limit = readings.getFirst().cost() + CLOSE;
        return readings.stream().filter(reading -> reading.cost() < limit).toList();
    }
}
