package dev.plainquery.sqlgen.lessons;

import dev.plainquery.store.lessons.Lesson;
import dev.plainquery.store.lessons.Literals;
import dev.plainquery.store.lessons.Meaning;
import dev.plainquery.store.lessons.Reuse;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A solved question with gaps where its exchangeable values stood. */
final class QuestionTemplate {
    private final List<Reuse.Slot> slots = new ArrayList<>();

    /** The text before, between and after the slots. */
    private final List<String> fixedParts = new ArrayList<>();

    private record Gap(Reuse.Slot slot, int start, int end) {}

    QuestionTemplate(Lesson.Solution solution) {
        String question = Meaning.tidy(solution.question());
        List<Gap> gaps = solution.reuse().slots().stream()
                .flatMap(slot -> Literals.spellingOf(slot.value())
                        .matcher(question)
                        .results()
                        .map(found -> new Gap(slot, found.start(), found.end())))
                .sorted(Comparator.comparingInt(Gap::start))
                .toList();
        int position = 0;
        for (Gap gap : gaps) {
            if (gap.start() >= position) {
                fixedParts.add(question.substring(position, gap.start()));
                slots.add(gap.slot());
                position = gap.end();
            }
        }
        fixedParts.add(question.substring(position));
    }

    /** What a question has in each gap; nothing when it differs anywhere else. */
    Map<Reuse.Slot, String> match(String asked) {
        String question = Meaning.tidy(asked);
        if (!hasAt(question, 0, fixedParts.getFirst())) {
            return Map.of();
        }
        Map<Reuse.Slot, String> found = new HashMap<>();
        int start = fixedParts.getFirst().length();
        for (int index = 0; index < slots.size(); index++) {
            String next = fixedParts.get(index + 1);
            int end = index == slots.size() - 1 ? question.length() - next.length() : start + 1;
            while (end < question.length() && !hasAt(question, end, next)) {
                end++;
            }
            if (end <= start || !hasAt(question, end, next)) {
                return Map.of();
            }
            found.put(slots.get(index), question.substring(start, end));
            start = end + next.length();
        }
        return found;
    }

    private static boolean hasAt(String question, int position, String part) {
        return question.regionMatches(true, position, part, 0, part.length());
    }
}
