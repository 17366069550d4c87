package dev.plainquery.sqlgen.planner.search;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The decisions of one attempt at reading a question. Code that reads is written as if it always chose rightly. */
public final class Choices {
    private final List<Integer> script;
    private final List<Integer> taken = new ArrayList<>();
    private final List<Branch> untried = new ArrayList<>();
    private final List<Rewording> rewordings = new ArrayList<>();
    private double cost;
    private double regret;

    /** @param cost 0 for a certainty; about 1 for each step away from what the words plainly say */
    public record Option<T>(T value, double cost, @Nullable Rewording rewording) {
        public Option(T value, double cost) {
            this(value, cost, null);
        }
    }

    /** @param regret how much dearer its decisions are than the cheapest that were open at each point */
    record Branch(List<Integer> script, double regret) {}

    Choices(List<Integer> script) {
        this.script = script;
    }

    /** The option that this attempt is to try: by its script, and after that the cheapest. */
    public <T> T pick(List<Option<T>> options, String reasonIfNone) {
        if (options.isEmpty()) {
            throw new Unreadable(reasonIfNone);
        }
        List<Option<T>> sorted = new ArrayList<>(options);
        sorted.sort(Comparator.comparingDouble(Option::cost));
        double cheapest = sorted.getFirst().cost();
        boolean scripted = taken.size() < script.size();
        for (int other = 1; !scripted && other < sorted.size(); other++) {
            double dearer = regret + sorted.get(other).cost() - cheapest;
            if (dearer <= Search.MOST_REGRET) {
                List<Integer> branch = new ArrayList<>(taken);
                branch.add(other);
                untried.add(new Branch(branch, dearer));
            }
        }
        int index = scripted ? script.get(taken.size()) : 0;
        Option<T> option = sorted.get(index);
        taken.add(index);
        cost += option.cost();
        regret += option.cost() - cheapest;
        if (option.rewording() != null) {
            rewordings.add(option.rewording());
        }
        return option.value();
    }

    /** Counts against this attempt a step that is possible but unusual. */
    public void pay(double price) {
        cost += price;
    }

    List<Branch> untried() {
        return untried;
    }

    List<Rewording> rewordings() {
        return rewordings;
    }

    double cost() {
        return cost;
    }
}
