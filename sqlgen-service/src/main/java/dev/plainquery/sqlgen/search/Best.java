package dev.plainquery.sqlgen.search;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

public final class Best {
    private Best() {}

    /** The places of the highest scores above 0, highest first; of equal ones, the earlier. */
    public static List<Integer> of(float[] scores, int most) {
        Comparator<Integer> worseFirst =
                Comparator.<Integer>comparingDouble(place -> scores[place]).thenComparing(Comparator.reverseOrder());
        PriorityQueue<Integer> best = new PriorityQueue<>(worseFirst);
        float toBeat = 0;
        for (int place = 0; place < scores.length; place++) {
            if (scores[place] > toBeat) {
                best.add(place);
                if (best.size() > most) {
                    best.remove();
                    toBeat = scores[best.element()];
                }
            }
        }
        return best.stream().sorted(worseFirst.reversed()).toList();
    }
}
