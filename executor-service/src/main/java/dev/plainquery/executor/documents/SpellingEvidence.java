package dev.plainquery.executor.documents;

import dev.plainquery.catalog.VirtualSource.Spelling;
import dev.plainquery.sql.documents.DateSpellings;
import dev.plainquery.sql.documents.NumberSpellings;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What some texts show of how their writers spell numbers and dates. */
final class SpellingEvidence {
    private static final Pattern AMBIGUOUS_NUMBER = Pattern.compile(NumberSpellings.AMBIGUOUS);
    private static final Pattern YEAR_LAST = Pattern.compile(DateSpellings.YEAR_LAST);
    private static final int MONTHS = 12;

    private final Set<Spelling> decimalMarks = EnumSet.noneOf(Spelling.class);
    private final Set<Character> ambiguousMarks = new HashSet<>();
    private final Set<Character> dayFirstSeparators = new HashSet<>();
    private final Set<Character> monthFirstSeparators = new HashSet<>();
    private final Set<Character> ambiguousSeparators = new HashSet<>();

    SpellingEvidence(Stream<String> texts) {
        texts.filter(text -> text.length() <= NumberSpellings.MOST_CHARACTERS).forEach(text -> {
            noteNumber(text);
            noteDate(text);
        });
    }

    private void noteNumber(String text) {
        boolean point = FieldValues.DECIMAL_POINT.matcher(text).matches();
        boolean comma = FieldValues.DECIMAL_COMMA.matcher(text).matches();
        if (point != comma) {
            decimalMarks.add(point ? Spelling.DECIMAL_POINT : Spelling.DECIMAL_COMMA);
        } else if (point && AMBIGUOUS_NUMBER.matcher(text).matches()) {
            ambiguousMarks.add(text.contains(",") ? ',' : '.');
        }
    }

    /** Those who write dates with dots put the day first. */
    private void noteDate(String text) {
        Matcher date = YEAR_LAST.matcher(text);
        if (!date.matches()) {
            return;
        }
        int first = Integer.parseInt(date.group(1));
        int second = Integer.parseInt(date.group(2));
        char separator = text.charAt(date.end(1));
        if (first <= MONTHS && second > MONTHS) {
            monthFirstSeparators.add(separator);
        } else if (second <= MONTHS && (first > MONTHS || separator == '.')) {
            dayFirstSeparators.add(separator);
        } else if (first <= MONTHS && first != second) {
            ambiguousSeparators.add(separator);
        }
    }

    /** @param siblings the evidence of all the fields of the same documents, which counts where this has none */
    Spelling ofNumbers(SpellingEvidence siblings) {
        Set<Spelling> marks = decimalMarks.isEmpty() ? siblings.decimalMarks : decimalMarks;
        if (marks.size() == 1) {
            return marks.iterator().next();
        }
        // Where no comma is ever seen as a decimal mark, one before exactly three digits parts thousands.
        return marks.isEmpty() && ambiguousMarks.equals(Set.of(',')) ? Spelling.DECIMAL_POINT : Spelling.UNDECIDED;
    }

    Spelling ofDates(SpellingEvidence siblings) {
        SpellingEvidence telling = dayFirstSeparators.isEmpty() && monthFirstSeparators.isEmpty() ? siblings : this;
        boolean dayFirst = !telling.dayFirstSeparators.isEmpty();
        boolean monthFirst = !telling.monthFirstSeparators.isEmpty();
        if (dayFirst == monthFirst) {
            if (dayFirst || ambiguousSeparators.isEmpty()) {
                return Spelling.UNDECIDED;
            }
            return siblings.decimalMarks.equals(Set.of(Spelling.DECIMAL_COMMA))
                    ? Spelling.DAY_FIRST_ASSUMED
                    : Spelling.MONTH_FIRST_ASSUMED;
        }
        // Dates with another separator come from another writer, whose order is not known.
        if (dayFirst) {
            return telling.dayFirstSeparators.containsAll(ambiguousSeparators)
                    ? Spelling.DAY_FIRST
                    : Spelling.DAY_FIRST_ASSUMED;
        }
        return telling.monthFirstSeparators.containsAll(ambiguousSeparators)
                ? Spelling.MONTH_FIRST
                : Spelling.MONTH_FIRST_ASSUMED;
    }
}
