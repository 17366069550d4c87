package dev.plainquery.learning.mining;

import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.store.lessons.Meaning;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Tells whether a query's dates were worked out from the day on which it was written. */
final class MovingDates {
    private static final Pattern YEAR = Pattern.compile("(?<![\\w.])(?:19|20)\\d\\d(?=\\d{4}'|\\b)");
    private static final Pattern NUMBER_COMPARED = Pattern.compile("(?i)(?:[=<>]|\\bin\\b|\\bbetween\\b)[\\s(']*+\\d");
    static final Set<String> RELATIVE = DataFiles.words(MovingDates.class, "relative-time-words.txt");
    private static final Set<String> PERIODS = DataFiles.words(MovingDates.class, "period-words.txt");
    private static final Set<String> CLOCK = DataFiles.words(MovingDates.class, "clock-words.txt");

    private MovingDates() {}

    /** When in doubt they move: that costs a model call, where the opposite mistake gives last month's figure. */
    static boolean in(String sql, Meaning meaning, LocalDate writtenOn) {
        String asked = meaning.question() + " " + meaning.hint();
        Set<Integer> askedYears = years(asked);
        Set<Integer> writtenYears = years(sql);
        boolean onlyYearsAskedFor = writtenYears.stream()
                .allMatch(year ->
                        askedYears.contains(year) || (askedYears.contains(year - 1) && sql.contains(year + "-01-01")));
        String day = writtenOn.toString();
        if (!onlyYearsAskedFor || (sql.contains(day) && !asked.contains(day))) {
            return true;
        }
        List<String> words = Words.stems(asked);
        boolean picksPeriodByNumber = words.stream().anyMatch(PERIODS::contains)
                && Words.split(sql).stream().noneMatch(CLOCK::contains)
                && NUMBER_COMPARED.matcher(sql).find();
        return Words.split(asked).stream().anyMatch(RELATIVE::contains)
                && (!writtenYears.isEmpty() || picksPeriodByNumber);
    }

    private static Set<Integer> years(String text) {
        return YEAR.matcher(text)
                .results()
                .map(found -> Integer.valueOf(found.group()))
                .collect(Collectors.toSet());
    }
}
