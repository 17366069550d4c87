package dev.plainquery.sqlgen.replies;

import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.sqlgen.replies.Statement.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds every statement in a reply, fenced or not, in order. */
final class Statements {
    private static final Pattern TAG = Pattern.compile("(?i)</?(sql|query|sql_query|code|answer)>|\\[/?sql]");
    private static final Pattern END_OF_TURN = Pattern.compile("<\\|\\w+\\|>|</s>|<end_of_turn>");
    private static final Pattern FENCE = Pattern.compile("(?s)(`{3,}+|~{3,}+)(.*?)(?:\\1|\\z)");
    private static final String NAME = "(?:[\\p{L}\\p{N}_]++|\"[^\"]++\"|\\[[^]]++]|`[^`]++`)";
    private static final Pattern START = Pattern.compile("(?im)(?<![\\p{L}\\p{N}_])(?:(?<other>"
            + String.join("|", DataFiles.lines(Statements.class, "other-statements.txt"))
            + ")|(?:\\(\\s*+){0,5}(?:SELECT\\b|VALUES\\s*\\(|WITH\\s+(?:RECURSIVE\\s+)?" + NAME
            + "\\s*(?:\\([^()]*+\\)\\s*)?AS\\s*(?:(?:NOT\\s+)?MATERIALIZED\\s*)?\\())");
    private static final Pattern BEGINS_LINE = Pattern.compile("(?is)(.*[:;]\\**|[\\s>]*(\\w*sql)?)\\s*");
    private static final Pattern PROSE_SELECT = Pattern.compile(
            "(?i)select\\s+(the|an|these|those|each|every|only|statement|query|clause)\\s+(?!from\\b|as\\b).*");

    private final List<Statement> found = new ArrayList<>();
    private final StringBuilder lead = new StringBuilder();

    private Statements() {}

    static List<Statement> in(String reply) {
        String text = END_OF_TURN.matcher(reply).replaceAll("");
        if (!text.contains("```") && TAG.matcher(text).find() && !beginsWithStatement(text)) {
            text = TAG.matcher(text).replaceAll("\n```\n");
        }
        Statements statements = new Statements();
        Matcher fence = FENCE.matcher(text);
        int end = 0;
        while (fence.find()) {
            statements.scan(text.substring(end, fence.start()), false);
            statements.lead.append("```");
            statements.scan(fence.group(2), true);
            end = fence.end();
        }
        statements.scan(text.substring(end), false);
        return statements.found;
    }

    /** Whether a statement begins before this place in a text. */
    static boolean beginBefore(String text, int place) {
        Matcher start = START.matcher(text).region(0, place);
        return start.results().anyMatch(match -> isUpperCase(match.group()) || beginsLine(text, match.start()));
    }

    private static boolean beginsWithStatement(String text) {
        return START.matcher(text.stripLeading()).lookingAt()
                && !TAG.matcher(text)
                        .results()
                        .anyMatch(tag -> tag.end() == text.stripTrailing().length());
    }

    private void scan(String text, boolean fenced) {
        Matcher start = START.matcher(text);
        int position = 0;
        int taken = 0;
        while (position < text.length() && start.find(position)) {
            position = start.end();
            Kind kind = kindAt(text, start, fenced);
            if (kind != null) {
                int closing = start.start() > 0 && text.charAt(start.start() - 1) == '`'
                        ? text.indexOf('`', start.start())
                        : -1;
                StatementEnd statement =
                        new StatementEnd(closing < 0 ? text : text.substring(0, closing), start.start(), !fenced);
                found.add(new Statement(statement.statement(), kind, lead + text.substring(taken, start.start())));
                lead.setLength(0);
                position = Math.max(position, statement.end());
                taken = position;
            }
        }
        lead.append(text, taken, text.length());
    }

    private static @Nullable Kind kindAt(String text, Matcher start, boolean fenced) {
        String before = lineBefore(text, start.start());
        boolean ownLine = beginsLine(text, start.start());
        boolean upperCase = isUpperCase(start.group());
        if (before.stripLeading().startsWith("--")
                || text.lastIndexOf("/*", start.start()) > text.lastIndexOf("*/", start.start())) {
            return null;
        }
        String line =
                text.substring(start.start()).lines().findFirst().orElse("").strip();
        boolean sentence =
                !upperCase && !fenced && (PROSE_SELECT.matcher(line).matches() || line.matches("\\p{Lu}\\p{Ll}.*[.:]"));
        if (sentence || !(ownLine || upperCase || fenced || before.endsWith("`"))) {
            return null;
        }
        if (start.group("other") != null) {
            return Kind.NOT_A_QUERY;
        }
        return fenced ? Kind.FENCED : ownLine ? Kind.OWN_LINES : Kind.IN_A_SENTENCE;
    }

    private static boolean beginsLine(String text, int place) {
        return BEGINS_LINE.matcher(lineBefore(text, place)).matches();
    }

    private static String lineBefore(String text, int place) {
        return text.substring(text.lastIndexOf('\n', place - 1) + 1, place);
    }

    private static boolean isUpperCase(String start) {
        return start.matches("(?s)[(\\s]*\\p{Lu}{2}.*");
    }
}
