package dev.plainquery.sqlgen.replies;

import dev.plainquery.catalog.words.DataFiles;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds where a statement stops. That goes by what prose looks like, never by how much parses: a query cut short at a
 * faulty clause would run, and answer another question.
 */
final class StatementEnd {
    private static final Set<String> CLAUSE_WORDS = DataFiles.words(StatementEnd.class, "clause-words.txt");
    private static final Set<String> BEFORE_SELECT = Set.of("union", "intersect", "except", "all", "distinct");
    private static final Pattern PIECE = Pattern.compile(
            "[eE]'(?:[^'\\\\]++|\\\\.)*+'?|'[^']*+'?|\"[^\"]*+\"?|--[^\\n]*+|/\\*.*?(?:\\*/|\\z)|\\$\\$.*?(?:\\$\\$|\\z)|[\\p{L}\\p{N}_]++|\\n\\s*+|\\S",
            Pattern.DOTALL);
    private static final Pattern SENTENCE = Pattern.compile(
            "(\\p{Lu}\\p{Ll}*+|\\p{L}++)[\\p{L}'’]*+.*[.:!?。：]\\W*|\\p{Lu}\\p{Ll}*+,?(\\s+[\\p{L}'’,]++){3}.*");
    private static final Pattern MARKUP = Pattern.compile(
            "(\\*\\*|#|[-*•]\\s+[\\p{Lu}`*]|\\d+\\.\\s|\\||GO\\s*$|\\p{Lu}[\\p{L} ]*+:(?!:)|\\(\\p{Lu}\\p{Ll}++ ).*");
    private static final Pattern FULL_STOP = Pattern.compile("\\.(\\s*+\\z|[ \\t]*+\\r?\\n|\\s++\\p{Lu}\\p{Ll}*+\\s)");

    private final String text;
    private final boolean amidProse;
    private final StringBuilder statement = new StringBuilder();
    private int depth;
    private boolean selected;
    private String last = "";
    private int end;

    StatementEnd(String text, int start, boolean amidProse) {
        this.text = text;
        this.amidProse = amidProse;
        Matcher piece = PIECE.matcher(text).region(start, text.length());
        end = start;
        while (piece.find() && !endsAt(piece)) {
            take(piece);
        }
    }

    String statement() {
        return statement.toString().strip();
    }

    int end() {
        return end;
    }

    private boolean endsAt(Matcher piece) {
        String next = piece.group();
        if (next.equals(";")) {
            return !isStraySemicolon(piece.end());
        }
        if (next.startsWith("\n")) {
            int lineEnd = text.indexOf('\n', piece.end());
            String line = text.substring(piece.end(), lineEnd < 0 ? text.length() : lineEnd)
                    .strip();
            return depth == 0 && (line.equals("GO") || (amidProse && isProse(line, next.lastIndexOf('\n') > 0)));
        }
        if (depth == 0 && selected && next.equalsIgnoreCase("select")) {
            return !BEFORE_SELECT.contains(last);
        }
        return amidProse
                && next.equals(".")
                && FULL_STOP.matcher(text).region(piece.start(), text.length()).lookingAt();
    }

    /** Models put one between a query's WITH clause and its SELECT. */
    private boolean isStraySemicolon(int after) {
        return !selected
                && depth == 0
                && last.equals(")")
                && statement.toString().regionMatches(true, 0, "with", 0, 4)
                && text.substring(after).stripLeading().regionMatches(true, 0, "select", 0, 6);
    }

    private void take(Matcher piece) {
        String next = piece.group();
        statement.append(text, end, next.equals(";") ? piece.start() : piece.end());
        end = piece.end();
        depth += next.equals("(") ? 1 : next.equals(")") ? -1 : 0;
        selected |= depth == 0 && next.equalsIgnoreCase("select");
        if (!next.startsWith("\n") && !next.startsWith("--") && !next.startsWith("/*")) {
            last = next.toLowerCase(Locale.ROOT);
        }
    }

    private boolean isProse(String line, boolean afterBlankLine) {
        boolean unfinished = CLAUSE_WORDS.contains(last) || (last.length() == 1 && ",=<>+-/|".contains(last));
        if (line.isEmpty()
                || line.startsWith("--")
                || line.startsWith("/*")
                || (unfinished && !line.matches(".*[.:!?]"))) {
            return false;
        }
        String first = line.split("[^\\p{L}_]", 2)[0];
        if (CLAUSE_WORDS.contains(first.toLowerCase(Locale.ROOT))) {
            return first.matches("\\p{Lu}\\p{Ll}+") && line.matches(".*[.:!?]");
        }
        boolean capital = !first.isEmpty() && !Character.isLowerCase(first.charAt(0));
        return (MARKUP.matcher(line).matches() && !line.startsWith("||"))
                || ((capital || afterBlankLine) && SENTENCE.matcher(line).matches());
    }
}
