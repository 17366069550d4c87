package dev.plainquery.sqlgen.lessons;

import dev.plainquery.store.lessons.StoredLesson;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds lessons by the words that they share with a question. Lessons come many times a second and must be found at
 * once, so this is an inverted index that needs no commit or reopening. Not thread-safe.
 */
final class WordIndex {
    private final Map<String, Postings> postings = new HashMap<>();
    private final Map<String, Integer> numbersById = new HashMap<>();
    private final List<@Nullable StoredLesson> lessons = new ArrayList<>();
    private int[] lengths = new int[8];

    /** @param whole whether every word of the lesson was asked for */
    record Hit(StoredLesson lesson, double score, boolean whole) {}

    private static final class Postings {
        int[] numbers = new int[2];
        int size;

        void add(int number) {
            if (size == numbers.length) {
                numbers = Arrays.copyOf(numbers, size * 2);
            }
            numbers[size++] = number;
        }
    }

    void add(StoredLesson lesson, List<String> words) {
        int number = lessons.size();
        lessons.add(lesson);
        numbersById.put(lesson.id(), number);
        if (number == lengths.length) {
            lengths = Arrays.copyOf(lengths, number * 2);
        }
        lengths[number] = words.size();
        words.forEach(
                word -> postings.computeIfAbsent(word, unseen -> new Postings()).add(number));
    }

    /** The lesson's postings stay, and are skipped. */
    void remove(String id) {
        Integer number = numbersById.remove(id);
        if (number != null) {
            lessons.set(number, null);
        }
    }

    /**
     * The best lessons that pass a test, best and then newest first. A score, from 0 to 1, joins how much of the
     * question a lesson covers, rare words counting most, with how much of the lesson the question covers.
     */
    List<Hit> search(List<String> words, double leastScore, int most, Predicate<Hit> test) {
        float[] weights = new float[lessons.size()];
        short[] counts = new short[lessons.size()];
        double askedWeight = 0;
        for (String word : words) {
            Postings holders = postings.get(word);
            float weight = (float) (1 + Math.log((lessons.size() + 1.0) / (holders == null ? 2 : holders.size + 1)));
            askedWeight += weight;
            for (int index = 0; holders != null && index < holders.size; index++) {
                weights[holders.numbers[index]] += weight;
                counts[holders.numbers[index]]++;
            }
        }
        List<Hit> best = new ArrayList<>();
        double toBeat = leastScore;
        for (int number = lessons.size() - 1; number >= 0; number--) {
            if (counts[number] == 0) {
                continue;
            }
            double score = Math.sqrt(weights[number] / askedWeight * counts[number] / lengths[number]);
            StoredLesson lesson = score > toBeat ? lessons.get(number) : null;
            Hit hit = lesson == null ? null : new Hit(lesson, score, counts[number] == lengths[number]);
            if (hit != null && test.test(hit)) {
                best.add(hit);
                best.sort(Comparator.comparingDouble(Hit::score).reversed());
                if (best.size() > most) {
                    best.removeLast();
                }
                toBeat = best.size() == most ? best.getLast().score() : leastScore;
            }
        }
        return best;
    }
}
