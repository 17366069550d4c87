package dev.plainquery.sql.parser;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Decodes the escapes inside strings. Each method throws {@link IllegalArgumentException} on a malformed one. */
final class Escapes {
    private static final Pattern C_STYLE = Pattern.compile(
            "(?<bytes>(?:\\\\(?:[0-7]{1,3}|x\\p{XDigit}{1,2}))++)|\\\\(?<point>u\\p{XDigit}{4}|U\\p{XDigit}{8})|\\\\(?<letter>.)",
            Pattern.DOTALL);
    private static final Pattern BACKSLASHED = Pattern.compile("\\\\(.)", Pattern.DOTALL);

    private Escapes() {}

    /** The inside of {@code E'..'}. */
    static String cStyle(String body) {
        return replace(C_STYLE, body, match -> {
            if (match.group("bytes") != null) {
                return utf8(match.group("bytes"));
            }
            if (match.group("point") != null) {
                return codePoint(match.group("point").substring(1));
            }
            return switch (match.group("letter")) {
                case "b" -> "\b";
                case "f" -> "\f";
                case "n" -> "\n";
                case "r" -> "\r";
                case "t" -> "\t";
                case "u", "U" -> throw new IllegalArgumentException();
                default -> match.group("letter");
            };
        });
    }

    /** The inside of a string where every backslash escapes; before a wildcard it stays, for {@code LIKE}. */
    static String backslashed(String body) {
        return replace(BACKSLASHED, body, match -> switch (match.group(1)) {
            case "0" -> "\0";
            case "b" -> "\b";
            case "n" -> "\n";
            case "r" -> "\r";
            case "t" -> "\t";
            case "Z" -> "\032";
            case "%", "_" -> match.group();
            default -> match.group(1);
        });
    }

    /** The inside of {@code U&'..'}. */
    static String unicode(String body, String escape) {
        String mark = Pattern.quote(escape);
        Pattern escapes = Pattern.compile(mark + "(?:(" + mark + ")|(\\p{XDigit}{4}|\\+\\p{XDigit}{6}))?");
        return replace(escapes, body, match -> match.group(1) == null ? codePoint(match.group(2)) : escape);
    }

    private static String replace(Pattern pattern, String body, Function<MatchResult, String> decoder) {
        return pattern.matcher(body).replaceAll(match -> Matcher.quoteReplacement(decoder.apply(match)));
    }

    private static String codePoint(String digits) {
        return Character.toString(Integer.parseInt(digits, 16));
    }

    private static String utf8(String escapes) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (String escape : escapes.substring(1).split("\\\\", -1)) {
            bytes.write(
                    escape.startsWith("x") ? Integer.parseInt(escape.substring(1), 16) : Integer.parseInt(escape, 8));
        }
        try {
            return StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes.toByteArray()))
                    .toString();
        } catch (CharacterCodingException exception) {
            throw new IllegalArgumentException(exception);
        }
    }
}
