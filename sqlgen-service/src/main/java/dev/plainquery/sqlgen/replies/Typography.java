package dev.plainquery.sqlgen.replies;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes out of a query what belongs to prose, Markdown or JSON. Outside quotes and comments, none of it can be SQL. */
final class Typography {
    private static final Pattern PIECE = Pattern.compile(
            "(?<!\\w)[eE]'(?:[^'\\\\]++|\\\\.)*+'?|'[^']*+'?|\"[^\"]*+\"?|\\[[^]]*+]?|`[^`]*+`?|(\\$\\w*+\\$).*?(?:\\1|\\z)"
                    + "|--[^\\n]*+|/\\*.*?(?:\\*/|\\z)|\\\\[nrt_*]|‘[^'‘’]*+’|“[^\"“”]*+”",
            Pattern.DOTALL);

    private Typography() {}

    static String undone(String sql) {
        return PIECE.matcher(sql).replaceAll(piece -> Matcher.quoteReplacement(plain(piece)));
    }

    private static String plain(MatchResult piece) {
        String text = piece.group();
        return switch (text.charAt(0)) {
            case '\\' -> Character.isLetter(text.charAt(1)) ? "\n" : text.substring(1);
            case '‘' -> text.replaceAll("[‘’]", "'");
            case '“' -> text.replaceAll("[“”]", "\"");
            default -> text;
        };
    }
}
