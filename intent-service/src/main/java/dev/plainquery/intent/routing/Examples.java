package dev.plainquery.intent.routing;

import dev.plainquery.intent.reading.Kind;
import dev.plainquery.intent.reading.Message;
import dev.plainquery.intent.reading.Sections;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;

/** Judges a message by its wording alone: a logistic regression, fitted to the labelled examples when it is made. */
final class Examples {

    private static final List<Kind> KINDS = List.of(Kind.values());
    private static final int ROUNDS = 12;
    private static final double LEARNING_RATE = 0.15;

    private final Map<String, Kind> byWords = new HashMap<>();
    private final Map<String, double[]> weights = new HashMap<>();

    /**
     * @param confidence how likely it is that the message should go where this kind goes
     * @param exact whether the message is one of the examples
     */
    record Guess(Kind kind, double confidence, boolean exact) {}

    private record Example(List<double[]> weights, Kind kind) {}

    Examples() {
        List<Example> examples = new ArrayList<>();
        Sections.forEachEntry(Examples.class, "examples.txt", Kind.class, " \\| ", (text, kind) -> {
            Message message = Message.of(text);
            if (message.pleasantries().isEmpty()) {
                byWords.put(message.joined(), kind);
            }
            List<double[]> used = Features.of(message).stream()
                    .map(feature -> weights.computeIfAbsent(feature, name -> new double[KINDS.size()]))
                    .toList();
            examples.add(new Example(used, kind));
        });
        // The seed makes every replica route alike.
        Random order = new Random(0);
        for (int round = 0; round < ROUNDS; round++) {
            Collections.shuffle(examples, order);
            examples.forEach(Examples::learn);
        }
    }

    Guess guess(Message message) {
        Kind known = byWords.get(message.joined());
        if (known != null) {
            return new Guess(known, 1, true);
        }
        double[] odds = probabilities(Features.of(message).stream()
                .map(weights::get)
                .filter(Objects::nonNull)
                .toList());
        Comparator<Kind> likelier = Comparator.<Kind>comparingDouble(kind -> together(kind, odds))
                .thenComparingDouble(kind -> odds[KINDS.indexOf(kind)]);
        Kind best = Collections.max(KINDS, likelier);
        return new Guess(best, together(best, odds), false);
    }

    private static double together(Kind kind, double[] odds) {
        double sum = 0;
        for (Kind other : KINDS) {
            if (other.intent() == kind.intent() || (other.wantsData() && kind.wantsData())) {
                sum += odds[KINDS.indexOf(other)];
            }
        }
        return sum;
    }

    private static void learn(Example example) {
        double[] error = probabilities(example.weights());
        error[KINDS.indexOf(example.kind())] -= 1;
        for (double[] weight : example.weights()) {
            for (int kind = 0; kind < weight.length; kind++) {
                weight[kind] -= LEARNING_RATE * error[kind];
            }
        }
    }

    private static double[] probabilities(List<double[]> weights) {
        double[] odds = new double[KINDS.size()];
        double total = 0;
        for (int kind = 0; kind < odds.length; kind++) {
            double score = 0;
            for (double[] weight : weights) {
                score += weight[kind];
            }
            odds[kind] = Math.exp(score);
            total += odds[kind];
        }
        for (int kind = 0; kind < odds.length; kind++) {
            odds[kind] /= total;
        }
        return odds;
    }
}
