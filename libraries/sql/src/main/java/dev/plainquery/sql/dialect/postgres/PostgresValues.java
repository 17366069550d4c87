package dev.plainquery.sql.dialect.postgres;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;

/** Respells the server's text for a value as the API spells it. The JVM's own time zone never comes into it. */
final class PostgresValues {
    private static final String BEFORE_COMMON_ERA = " BC";
    private static final String UTC = "+00";
    private static final int YEAR_DIGITS = 4;
    private static final int CLOCK_LENGTH = "00:00:00".length();

    private PostgresValues() {}

    /** A date or a timestamp. ISO 8601 counts 1 BC as year 0, and puts a sign before years that lack four digits. */
    static String local(String text) {
        if (text.endsWith("infinity")) {
            return text;
        }
        int yearEnd = text.indexOf('-');
        if (text.endsWith(BEFORE_COMMON_ERA)) {
            int yearsBeforeZero = Integer.parseInt(text, 0, yearEnd, 10) - 1;
            return String.format(Locale.ROOT, yearsBeforeZero == 0 ? "%04d" : "-%04d", yearsBeforeZero)
                    + text.substring(yearEnd, text.length() - BEFORE_COMMON_ERA.length())
                            .replace(' ', 'T');
        }
        return (yearEnd > YEAR_DIGITS ? "+" + text : text).replace(' ', 'T');
    }

    static String instant(String text) {
        if (text.endsWith(UTC)) {
            return local(text.substring(0, text.length() - UTC.length())) + "Z";
        }
        String iso = local(text);
        if (iso.endsWith("infinity")) {
            return iso;
        }
        int offsetStart = offsetStart(iso);

        int clockEnd = iso.indexOf('T') + 1 + CLOCK_LENGTH;
        String seconds = LocalDateTime.parse(iso.substring(0, clockEnd))
                .toInstant(ZoneOffset.of(iso.substring(offsetStart)))
                .toString();
        return seconds.substring(0, seconds.length() - 1) + iso.substring(clockEnd, offsetStart) + "Z";
    }

    static String timeWithOffset(String text) {
        int offsetStart = offsetStart(text);
        return text.substring(0, offsetStart) + ZoneOffset.of(text.substring(offsetStart));
    }

    private static int offsetStart(String text) {
        return Math.max(text.lastIndexOf('+'), text.lastIndexOf('-'));
    }

    static String base64(String text) {
        return Base64.getEncoder().encodeToString(HexFormat.of().parseHex(text, "\\x".length(), text.length()));
    }

    /** Signs and separators follow the server's locale, but the digits are always the whole amount in minor units. */
    static JsonNode money(String text, int scale) {
        BigDecimal amount = new BigDecimal(new BigInteger(text.replaceAll("\\D", "")), scale);
        return DecimalNode.valueOf(text.contains("-") || text.contains("(") ? amount.negate() : amount);
    }
}
