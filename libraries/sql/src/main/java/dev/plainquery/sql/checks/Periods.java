package dev.plainquery.sql.checks;

import static dev.plainquery.sql.checks.ProbeQueries.select;

import dev.plainquery.catalog.ColumnProfile;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.events.query.Warning;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Call;
import dev.plainquery.sql.tree.Expression.Cast;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Expression.Literal;
import dev.plainquery.sql.tree.Node;
import dev.plainquery.sql.tree.Part.Keyword;
import dev.plainquery.sql.tree.Trees;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.Year;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells when the period that a query asks for runs past the end of the data. */
public final class Periods {
    /** A year whose last sale was a week before its end is whole; one day in this many may be missing. */
    private static final int TOLERANCE = 20;

    private static final Map<String, Period> SPANS = Map.of(
            "day", Period.ofDays(1),
            "week", Period.ofWeeks(1),
            "month", Period.ofMonths(1),
            "quarter", Period.ofMonths(3),
            "year", Period.ofYears(1));

    private final Inspection inspection;
    private final LocalDate today;

    /** The days that one bound allows, each included; null on a side that it leaves open. */
    private record Days(
            Field field,
            @Nullable LocalDate first,
            @Nullable LocalDate last,
            boolean relative) {}

    private Periods(Inspection inspection, LocalDate today) {
        this.inspection = inspection;
        this.today = today;
    }

    public static List<Warning> pastData(Inspection inspection, LocalDate today) {
        return Checks.orNone(() -> inspection.blocks().stream().flatMap(new Periods(inspection, today)::check));
    }

    private Stream<Warning> check(Block block) {
        return block.conditions().stream()
                .flatMap(Bound::in)
                .flatMap(bound -> days(bound).stream())
                .collect(
                        Collectors.groupingBy(days -> days.field().identity(), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(bounds -> check(bounds).stream());
    }

    private Optional<Warning> check(List<Days> bounds) {
        Field field = bounds.getFirst().field();
        LocalDate first = bounds.stream()
                .flatMap(days -> Stream.ofNullable(days.first()))
                .max(Comparator.naturalOrder())
                .orElse(null);
        if (first == null) {
            return Optional.empty();
        }
        // "The last 30 days" ends today, while "since March" asks for whatever there is.
        LocalDate last = bounds.stream()
                .flatMap(days -> Stream.ofNullable(days.last()))
                .min(Comparator.naturalOrder())
                .orElse(bounds.stream().anyMatch(Days::relative) && today.isAfter(first) ? today : first);
        Predicate<LocalDate> fallsShort = end -> end.isBefore(first)
                || ChronoUnit.DAYS.between(end, last) > Math.max(1, ChronoUnit.DAYS.between(first, last) / TOLERANCE);
        ColumnProfile profile = field.column().profile();
        if (profile != null
                && profile.maximum() != null
                && day(profile.maximum()).filter(fallsShort.negate()).isPresent()) {
            return Optional.empty();
        }
        return inspection
                .row(select(List.of(Call.of("max", field.reference())), field.from(), List.of()))
                .flatMap(row -> day(row.getFirst().asText()))
                .filter(fallsShort)
                .map(end -> new Warning(
                        Warning.Code.PERIOD_PAST_DATA,
                        "The latest " + field.label() + " is " + end + ", and the period asked for "
                                + (end.isBefore(first)
                                        ? "begins on " + first + ", so there is no data for it."
                                        : "runs to " + last + ", so only part of it is covered.")));
    }

    private Optional<LocalDate> day(String text) {
        return Moments.parse(text, inspection.zone()).map(LocalDateTime::toLocalDate);
    }

    private Optional<Days> days(Bound bound) {
        List<ColumnReference> columns = Trees.find(bound.subject(), ColumnReference.class);
        Field field = columns.size() == 1 ? inspection.field(columns.getFirst()).orElse(null) : null;
        if (field == null
                || !field.column().type().hasDate()
                || field.column().semanticType() == SemanticType.SENSITIVE) {
            return Optional.empty();
        }
        Expression subject = bound.subject() instanceof Cast cast ? cast.operand() : bound.subject();
        if (subject instanceof ColumnReference) {
            return Moments.of(bound.value(), inspection).map(moment -> days(field, bound, moment, Period.ofDays(1)));
        }
        String unit = unitOf(subject);
        if (subject instanceof Call call && call.simpleName().endsWith("trunc")) {
            return Optional.ofNullable(SPANS.get(unit))
                    .flatMap(span ->
                            Moments.of(bound.value(), inspection).map(moment -> days(field, bound, moment, span)));
        }
        return Moments.written(bound.value())
                .filter(year -> unit.equals("year") && year.matches("\\d{4}"))
                .map(year -> days(field, bound, Year.parse(year).atDay(1).atStartOfDay(), Period.ofYears(1)));
    }

    /** The part of a date that a function takes or cuts to, whether its name or its first argument says so. */
    private static String unitOf(Expression function) {
        Node first = Trees.children(function).stream().findFirst().orElse(function);
        String unit =
                switch (first) {
                    case Keyword keyword -> keyword.text();
                    case Literal literal -> literal.value();
                    default -> function instanceof Call call ? call.simpleName() : "";
                };
        return unit.toLowerCase(Locale.ROOT);
    }

    private static Days days(Field field, Bound bound, LocalDateTime moment, Period span) {
        LocalDate day = moment.toLocalDate();
        LocalDate last = bound.operator().equals("<") && Moments.isMidnight(moment) ? day : day.plus(span);
        return new Days(
                field,
                bound.isLower() ? day : null,
                bound.isUpper() ? last.minusDays(1) : null,
                Moments.written(bound.value()).isEmpty());
    }
}
