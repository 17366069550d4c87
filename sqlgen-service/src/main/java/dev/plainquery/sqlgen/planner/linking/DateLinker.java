package dev.plainquery.sqlgen.planner.linking;

import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.sqlgen.planner.linking.Item.Dates;
import dev.plainquery.sqlgen.planner.plan.CalendarUnit;
import dev.plainquery.sqlgen.planner.plan.Period;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.time.YearMonth;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds periods of time, from "2024-03-01" to "last fiscal quarter". */
final class DateLinker {
    private static final String MONTH = "(?<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?"
            + "|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
    private static final String DAY = "(?<day>[0-3]?\\d)(?:st|nd|rd|th)?";
    private static final String FISCAL = "(?<fiscal>(?:fiscal|financial) |fy ?)?";
    private static final String YEAR =
            FISCAL + "(?:(?:year )?(?<year>[12]\\d{3}|(?<=fy ?)\\d\\d)|(?<which>this|last|next) year)";
    private static final String OF_YEAR = "(?: (?:, |of |in )?" + YEAR + ")?";
    private static final String UNIT = "(?<unit>(?:fiscal |financial )?(?:quarter|year)|month|week|day)";
    private static final String PART = "(?<part>[1-4]|first|second|third|fourth|last|1st|2nd|3rd|4th)";
    private static final List<String> ORDINALS = List.of("first", "second", "third", "fourth");
    private static final Map<String, Integer> OFFSETS =
            Map.of("last", -1, "previous", -1, "prior", -1, "yesterday", -1, "next", 1, "tomorrow", 1);
    private static final Set<String> LEADS_TO_YEAR = Set.of(
            "in", "during", "for", "of", "since", "before", "after", "from", "to", "until", "through", "and", "or",
            "between", "vs", "versus", "against", "only", "about");
    private static final double MAYBE_A_NUMBER = 0.4;

    private static final List<Spelling> SPELLINGS = List.of(
            new Spelling("(?<year>\\d{4})[-/](?<month>\\d\\d?)(?:[-/](?<day>\\d\\d?))?", DateLinker::numbered),
            new Spelling("(?<one>\\d\\d?)[/.](?<other>\\d\\d?)[/.](?<year>\\d{4})", DateLinker::eitherOrder),
            new Spelling(MONTH + "(?: " + DAY + ")?" + OF_YEAR, DateLinker::monthOrDay),
            new Spelling(DAY + " (?:of )?" + MONTH + OF_YEAR, DateLinker::monthOrDay),
            new Spelling("last " + MONTH, DateLinker::lastMonthNamed),
            new Spelling("q" + PART + OF_YEAR, (linker, found) -> linker.partOfYear(found, 3)),
            new Spelling(YEAR + " q" + PART, (linker, found) -> linker.partOfYear(found, 3)),
            new Spelling(PART + " quarter(?<!last quarter)" + OF_YEAR, (linker, found) -> linker.partOfYear(found, 3)),
            new Spelling(PART + " quarter (?:of |in )" + YEAR, (linker, found) -> linker.partOfYear(found, 3)),
            new Spelling(PART + " half" + OF_YEAR, (linker, found) -> linker.partOfYear(found, 6)),
            new Spelling(YEAR, DateLinker::year),
            new Spelling("(?<decade>[12]\\d\\d0)s", DateLinker::decade),
            new Spelling("(?<which>today|yesterday|tomorrow)(?<unit>)", DateLinker::relative),
            new Spelling("(?<which>this|current|last|previous|prior|next) " + UNIT, DateLinker::relative),
            new Spelling("(?<which>last|past|previous|next) (?<count>\\w{1,6}) " + UNIT + "s?", DateLinker::rolling),
            new Spelling("(?<which>past) (?<count>)" + UNIT, DateLinker::rolling),
            new Spelling("(?<count>\\w{1,6}) " + UNIT + "s? ago", DateLinker::ago),
            new Spelling("(?:this )?" + UNIT + " to date", DateLinker::toDate),
            new Spelling("(?<unit>[yqm])td", DateLinker::toDate));

    private final LocalDate today;
    private final ConnectionSettings settings;

    private record Spelling(Pattern pattern, BiFunction<DateLinker, Matcher, Period> reader) {
        Spelling(String pattern, BiFunction<DateLinker, Matcher, Period> reader) {
            this(Pattern.compile("(?:" + pattern + ")(?= )"), reader);
        }
    }

    DateLinker(LocalDate today, ConnectionSettings settings) {
        this.today = today;
        this.settings = settings;
    }

    void link(Lattice lattice) {
        List<Token> tokens = lattice.tokens();
        String text = tokens.stream()
                .map(token -> token.word().replace(' ', '_') + " ")
                .collect(Collectors.joining());
        for (Spelling spelling : SPELLINGS) {
            Matcher found = spelling.pattern().matcher(text);
            int offset = 0;
            for (int start = 0; start < tokens.size(); start++) {
                if (found.region(offset, text.length()).lookingAt()) {
                    add(lattice, start, spelling, found);
                }
                offset += tokens.get(start).word().length() + 1;
            }
        }
    }

    private void add(Lattice lattice, int start, Spelling spelling, Matcher found) {
        int end = start + found.group().split(" ", -1).length;
        boolean bare = found.group().matches("\\d{4}");
        double cost = !bare ? 0 : LEADS_TO_YEAR.contains(lattice.word(start - 1)) ? -MAYBE_A_NUMBER : MAYBE_A_NUMBER;
        boolean yearGuessed = found.namedGroups().containsKey("fiscal")
                && found.group("year") == null
                && found.group("which") == null;
        try {
            Period period = spelling.reader().apply(this, found);
            lattice.add(
                    start,
                    end,
                    Term.Kind.PLAIN,
                    Sense.of(
                            cost,
                            new Dates(
                                    period,
                                    yearGuessed,
                                    lattice.tokens().get(start).start())));
        } catch (DateTimeException noSuchDate) {
            // Its words stay unlinked, and the asker is told that they were not understood.
        }
    }

    private Period numbered(Matcher found) {
        YearMonth month = YearMonth.of(number(found, "year"), number(found, "month"));
        return within(month, found.group("day"));
    }

    /** Read only where day and month cannot be mistaken for each other. */
    private Period eitherOrder(Matcher found) {
        int month = Math.min(number(found, "one"), number(found, "other"));
        int day = Math.max(number(found, "one"), number(found, "other"));
        if (day <= 12 && day != month) {
            throw new DateTimeException("Day and month cannot be told apart.");
        }
        return CalendarUnit.DAY.containing(LocalDate.of(number(found, "year"), month, day), settings);
    }

    private Period monthOrDay(Matcher found) {
        if (found.group("fiscal") != null) {
            throw new DateTimeException("A month of a fiscal year is not read.");
        }
        return latestBegun(found, year -> within(YearMonth.of(year, month(found)), found.group("day")));
    }

    private Period lastMonthNamed(Matcher found) {
        int year = today.getYear() - (month(found).getValue() < today.getMonthValue() ? 0 : 1);
        return within(YearMonth.of(year, month(found)), null);
    }

    private Period partOfYear(Matcher found, int months) {
        String part = found.group("part");
        int parts = 12 / months;
        int index = part.equals("last")
                ? parts - 1
                : ORDINALS.contains(part) ? ORDINALS.indexOf(part) : part.charAt(0) - '1';
        if (index >= parts) {
            throw new DateTimeException("A year has no such part.");
        }
        CalendarUnit quarter = found.group("fiscal") == null ? CalendarUnit.QUARTER : CalendarUnit.FISCAL_QUARTER;
        return latestBegun(found, year -> {
            LocalDate start = startOf(year, found).plusMonths((long) index * months);
            return new Period(start, start.plusMonths(months), months == 3 ? quarter : null);
        });
    }

    private Period year(Matcher found) {
        CalendarUnit unit = found.group("fiscal") == null ? CalendarUnit.YEAR : CalendarUnit.FISCAL_YEAR;
        return latestBegun(found, year -> unit.containing(startOf(year, found), settings));
    }

    private Period decade(Matcher found) {
        LocalDate start = LocalDate.of(number(found, "decade"), 1, 1);
        return new Period(start, start.plusYears(10), null);
    }

    private Period relative(Matcher found) {
        CalendarUnit unit = unit(found);
        return unit.containing(unit.plus(today, OFFSETS.getOrDefault(found.group("which"), 0)), settings);
    }

    private Period rolling(Matcher found) {
        return found.group("which").equals("next")
                ? new Period(today, unit(found).plus(today, count(found)).plusDays(1), null)
                : new Period(unit(found).plus(today, -count(found)), today.plusDays(1), null);
    }

    private Period ago(Matcher found) {
        return unit(found).containing(unit(found).plus(today, -count(found)), settings);
    }

    private Period toDate(Matcher found) {
        return new Period(unit(found).containing(today, settings).from(), today.plusDays(1), null);
    }

    /** The period in the year that is named, or else the latest one that has begun. */
    private Period latestBegun(Matcher found, Function<Integer, Period> inYear) {
        if (found.group("year") != null) {
            return inYear.apply(number(found, "year") + (found.group("year").length() == 2 ? 2000 : 0));
        }
        if (found.group("which") != null) {
            return inYear.apply(today.getYear() + OFFSETS.getOrDefault(found.group("which"), 0));
        }
        Period thisYear = inYear.apply(today.getYear());
        return today.isBefore(Objects.requireNonNull(thisYear.from())) ? inYear.apply(today.getYear() - 1) : thisYear;
    }

    /** A fiscal year is named for the calendar year in which it ends. */
    private LocalDate startOf(int year, Matcher found) {
        int month = found.group("fiscal") == null ? 1 : settings.fiscalYearStartMonth();
        return LocalDate.of(month == 1 ? year : year - 1, month, 1);
    }

    private Period within(YearMonth month, @Nullable String day) {
        return day == null
                ? CalendarUnit.MONTH.containing(month.atDay(1), settings)
                : CalendarUnit.DAY.containing(month.atDay(Integer.parseInt(day)), settings);
    }

    private static CalendarUnit unit(Matcher found) {
        String words = found.group("unit").replace("financial", "fiscal");
        return Arrays.stream(CalendarUnit.values())
                .filter(unit -> unit.words().startsWith(words))
                .findFirst()
                .orElseThrow();
    }

    private static Month month(Matcher found) {
        String start = found.group("month").toUpperCase(Locale.ROOT);
        return Arrays.stream(Month.values())
                .filter(month -> month.name().startsWith(start))
                .findFirst()
                .orElseThrow();
    }

    private static int count(Matcher found) {
        String count = found.group("count");
        if (count.matches("\\d{1,3}")) {
            return Integer.parseInt(count);
        }
        return count.isEmpty() || count.equals("a")
                ? 1
                : NumberLinker.named(count)
                        .orElseThrow(() -> new DateTimeException("Not a number."))
                        .intValue();
    }

    private static int number(Matcher found, String group) {
        return Integer.parseInt(found.group(group));
    }
}
