package dev.plainquery.model.remote;

import java.net.http.HttpHeaders;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads how long a server asks its client to wait: milliseconds, seconds with or without a fraction, or a date. */
public final class RetryAfter {

    private static final Pattern NUMBER = Pattern.compile("\\d{1,9}(\\.\\d+)?");

    private RetryAfter() {}

    public static Optional<Duration> in(HttpHeaders headers) {
        return headers.firstValue("retry-after-ms")
                .flatMap(millis -> duration(millis, 1))
                .or(() -> headers.firstValue("retry-after")
                        .flatMap(value -> duration(value, 1000).or(() -> untilDate(value))));
    }

    private static Optional<Duration> duration(String number, int millisEach) {
        return NUMBER.matcher(number).matches()
                ? Optional.of(Duration.ofMillis((long) Math.ceil(Double.parseDouble(number) * millisEach)))
                : Optional.empty();
    }

    private static Optional<Duration> untilDate(String date) {
        try {
            return Optional.of(
                    Duration.between(Instant.now(), ZonedDateTime.parse(date, DateTimeFormatter.RFC_1123_DATE_TIME)));
        } catch (DateTimeParseException unreadable) {
            return Optional.empty();
        }
    }
}
