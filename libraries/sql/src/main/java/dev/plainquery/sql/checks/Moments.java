package dev.plainquery.sql.checks;

import static dev.plainquery.sql.checks.ProbeQueries.select;

import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Cast;
import dev.plainquery.sql.tree.Expression.Literal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;

/** Reads dates and times, as a clock in the connection's time zone shows them. */
final class Moments {
    private static final int LENGTH_OF_DATE = "2000-01-01".length();

    private Moments() {}

    /** The value of a constant. One that has to be worked out, such as a week ago, is left to the database. */
    static Optional<LocalDateTime> of(Expression constant, Inspection inspection) {
        return written(constant)
                .or(() -> inspection
                        .row(select(List.of(constant), List.of(), List.of()))
                        .map(row -> row.getFirst().asText()))
                .flatMap(text -> parse(text, inspection.zone()));
    }

    static Optional<String> written(Expression constant) {
        return switch (constant) {
            case Literal literal -> Optional.of(literal.value());
            case Cast cast -> written(cast.operand());
            default -> Optional.empty();
        };
    }

    static Optional<LocalDateTime> parse(String text, ZoneId zone) {
        String moment = text.strip().replace(' ', 'T');
        try {
            if (moment.length() == LENGTH_OF_DATE) {
                return Optional.of(LocalDate.parse(moment).atStartOfDay());
            }
            return Optional.of(
                    moment.endsWith("Z")
                            ? LocalDateTime.ofInstant(Instant.parse(moment), zone)
                            : LocalDateTime.parse(moment));
        } catch (DateTimeParseException otherSpelling) {
            return Optional.empty();
        }
    }

    static boolean isMidnight(LocalDateTime moment) {
        return moment.toLocalTime().equals(LocalTime.MIDNIGHT);
    }
}
