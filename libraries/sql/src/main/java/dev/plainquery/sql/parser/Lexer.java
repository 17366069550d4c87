package dev.plainquery.sql.parser;

import dev.plainquery.sql.RejectedSqlException;
import dev.plainquery.sql.dialect.Feature;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.parser.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cuts SQL into tokens where the database would, and drops its comments. */
public final class Lexer {
    private static final String OPERATOR_CHARACTERS = "+-*/<>=~!@#%^&|?";
    private static final int LONGEST_OPERATOR = 63;
    private static final Pattern NUMBER = Pattern.compile(
            "0[xX]\\p{XDigit}++|0[oO][0-7]++|0[bB][01]++|(?:\\d[\\d_]*+(?:\\.[\\d_]*+)?|\\.\\d[\\d_]*+)(?:[eE][+-]?\\d++)?");
    private static final Pattern DOLLAR_TAG = Pattern.compile("\\$(?:[\\p{L}_][\\p{L}\\d_]{0,62})?\\$");
    private static final Pattern CONTINUATION = Pattern.compile("[ \\t]*+(?:--[^\\n\\r]*+)?[\\n\\r]\\s*+'");
    private static final Pattern UNICODE_ESCAPE =
            Pattern.compile("\\s*+UESCAPE\\s*+'([^'])'", Pattern.CASE_INSENSITIVE);
    private static final Pattern KEEPS_TRAILING_SIGN = Pattern.compile("[~!@#%^&|?]");

    private final String sql;
    private final Grammar grammar;
    private final List<Token> tokens = new ArrayList<>();
    private int start;
    private int position;
    private int openBrackets;

    private Lexer(String sql, Grammar grammar) {
        this.sql = sql;
        this.grammar = grammar;
    }

    /** The last token is always {@link Kind#END}. */
    public static List<Token> tokens(String sql, Grammar grammar) {
        Lexer lexer = new Lexer(sql, grammar);
        for (lexer.skipBlanks(); lexer.position < sql.length(); lexer.skipBlanks()) {
            lexer.start = lexer.position;
            lexer.tokens.add(lexer.next());
        }
        lexer.tokens.add(new Token(Kind.END, "", sql.length(), sql.length()));
        return lexer.tokens;
    }

    private Token next() {
        char first = at(position);
        if (isDigit(first) || (first == '.' && isDigit(at(position + 1)))) {
            return number();
        }
        if (startsWord(first)) {
            return wordOrPrefixedString();
        }
        return switch (first) {
            case '\'' -> token(Kind.TEXT, text('\''));
            case '"' -> grammar.has(Feature.DOUBLE_QUOTED_NAMES) ? quotedName('"', true) : token(Kind.TEXT, text('"'));
            case '`' -> quotedName('`', grammar.has(Feature.BACKTICKED_NAMES));
            case '[' -> opensName() ? quotedName(']', grammar.has(Feature.BRACKETED_NAMES)) : punctuation(1);
            case ':' -> punctuation(at(position + 1) == ':' || at(position + 1) == '=' ? 2 : 1);
            case '(', ')', ']', ',', ';', '.' -> punctuation(1);
            case '$' -> dollarQuoted();
            default -> operator();
        };
    }

    private void skipBlanks() {
        while (position < sql.length()) {
            char first = at(position);
            if (isBlank(first)) {
                position++;
            } else if (startsLineComment()) {
                while (position < sql.length() && at(position) != '\n' && at(position) != '\r') {
                    position++;
                }
            } else if (sql.startsWith("/*", position)) {
                skipBlockComment();
            } else {
                return;
            }
        }
    }

    private boolean startsLineComment() {
        boolean dashes = sql.startsWith("--", position);
        return grammar.has(Feature.HASH_COMMENTS) ? at(position) == '#' || (dashes && at(position + 2) <= ' ') : dashes;
    }

    private void skipBlockComment() {
        start = position;
        int depth = 0;
        do {
            if (position >= sql.length()) {
                throw error("this comment is never closed");
            }
            boolean opens = sql.startsWith("/*", position) && (depth == 0 || grammar.has(Feature.NESTED_COMMENTS));
            int change = opens ? 1 : sql.startsWith("*/", position) ? -1 : 0;
            depth += change;
            position += change == 0 ? 1 : 2;
        } while (depth > 0);
    }

    private Token number() {
        String digits = Objects.requireNonNull(take(NUMBER)).group();
        if (startsWord(at(position))) {
            position++;
            throw error("a number runs into a word");
        }
        return token(Kind.NUMBER, digits.replace("_", ""));
    }

    private Token wordOrPrefixedString() {
        while (startsWord(at(position)) || isDigit(at(position)) || at(position) == '$') {
            position++;
        }
        String word = upperCase(sql.substring(start, position));
        boolean extended = grammar.has(Feature.EXTENDED_STRINGS);
        if (extended && word.equals("U") && (sql.startsWith("&'", position) || sql.startsWith("&\"", position))) {
            return unicodeQuoted(at(++position));
        }
        if (at(position) != '\'') {
            return token(Kind.WORD, word);
        }
        return switch (word) {
            case "N" -> token(Kind.TEXT, text('\''));
            case "B" -> digitString(Kind.BITS, "[01]*");
            case "X" -> digitString(Kind.HEX, "\\p{XDigit}*");
            case "E" ->
                extended ? token(Kind.TEXT, decoded(quoted('\'', true), Escapes::cStyle)) : token(Kind.WORD, word);
            default -> token(Kind.WORD, word);
        };
    }

    /** Only ASCII letters, or a dotless i would turn a name into a keyword. */
    private static String upperCase(String word) {
        char[] letters = word.toCharArray();
        for (int index = 0; index < letters.length; index++) {
            letters[index] = letters[index] < 0x80 ? Character.toUpperCase(letters[index]) : letters[index];
        }
        return new String(letters);
    }

    private Token digitString(Kind kind, String digits) {
        String body = quoted('\'', false);
        if (!body.matches(digits)) {
            throw error("this string holds a character that is not a digit of its base");
        }
        return token(kind, body);
    }

    private Token unicodeQuoted(char quote) {
        String body = quoted(quote, false);
        Matcher escape = take(UNICODE_ESCAPE);
        String text = decoded(body, raw -> Escapes.unicode(raw, escape == null ? "\\" : escape.group(1)));
        return token(quote == '"' ? Kind.QUOTED_NAME : Kind.TEXT, text);
    }

    private String text(char quote) {
        return grammar.has(Feature.BACKSLASH_ESCAPES) ? Escapes.backslashed(quoted(quote, true)) : quoted(quote, false);
    }

    private String decoded(String body, UnaryOperator<String> decoder) {
        try {
            return decoder.apply(body);
        } catch (IllegalArgumentException exception) {
            throw error("this string holds a malformed escape");
        }
    }

    private Token quotedName(char closing, boolean isNative) {
        String name = quoted(closing, false);
        if (name.isEmpty()) {
            throw error("a quoted name cannot be empty");
        }
        return token(isNative ? Kind.QUOTED_NAME : Kind.FOREIGN_NAME, name);
    }

    /** Reads from an opening quote to its end. Doubled quotes become one; backslash escapes are kept as they are. */
    private String quoted(char closing, boolean backslashes) {
        StringBuilder body = new StringBuilder();
        position++;
        while (position < sql.length()) {
            char letter = at(position++);
            if (letter == '\\' && backslashes) {
                body.append(letter).append(at(position++));
            } else if (letter != closing) {
                body.append(letter);
            } else if (at(position) == closing) {
                body.append(at(position++));
            } else if (closing != '\'' || !grammar.has(Feature.EXTENDED_STRINGS) || take(CONTINUATION) == null) {
                return body.toString();
            }
        }
        throw error("this quote is never closed");
    }

    private Token dollarQuoted() {
        Matcher tag = grammar.has(Feature.EXTENDED_STRINGS) ? take(DOLLAR_TAG) : null;
        if (tag == null) {
            position += 2;
            throw error("a query cannot have parameters; write the value itself");
        }
        int end = sql.indexOf(tag.group(), position);
        if (end < 0) {
            throw error("this quote is never closed");
        }
        position = end + tag.group().length();
        return token(Kind.TEXT, sql.substring(tag.end(), end));
    }

    /** Where brackets also belong to arrays, one opens a name only in a place where no subscript can stand. */
    private boolean opensName() {
        if (!grammar.has(Feature.ARRAYS)) {
            return true;
        }
        if (openBrackets > 0 || tokens.isEmpty()) {
            return false;
        }
        Token previous = tokens.getLast();
        return switch (previous.kind()) {
            case WORD ->
                !previous.is("ARRAY")
                        && at(previous.start() - 1) != '.'
                        && (previous.is("BY")
                                || grammar.vocabulary().reservedWords().contains(previous.lowerCase()));
            case PUNCTUATION ->
                previous.is(")")
                        ? tokens.size() > 4 && tokens.get(tokens.size() - 4).is("TOP")
                        : !previous.is("]");
            case NUMBER, OPERATOR, FOREIGN_NAME -> true;
            case QUOTED_NAME, TEXT, BITS, HEX, END -> false;
        };
    }

    private Token punctuation(int length) {
        openBrackets += at(position) == '[' ? 1 : at(position) == ']' ? -1 : 0;
        position += length;
        return token(Kind.PUNCTUATION, sql.substring(start, position));
    }

    private Token operator() {
        while (OPERATOR_CHARACTERS.indexOf(at(position)) >= 0
                && !startsLineComment()
                && !sql.startsWith("/*", position)) {
            position++;
        }
        if (position == start || position - start > LONGEST_OPERATOR) {
            position++;
            throw error("this is not part of the language");
        }
        while (position - start > 1 && !isOneOperator(sql.substring(start, position))) {
            position--;
        }
        String operator = sql.substring(start, position);
        return token(Kind.OPERATOR, operator.equals("!=") ? "<>" : operator);
    }

    private boolean isOneOperator(String run) {
        if (!grammar.has(Feature.CUSTOM_OPERATORS)) {
            return run.equals("!=")
                    || run.equals("==")
                    || grammar.vocabulary().operators().containsKey(run);
        }
        return !(run.endsWith("+") || run.endsWith("-"))
                || KEEPS_TRAILING_SIGN.matcher(run).find();
    }

    private @Nullable Matcher take(Pattern pattern) {
        Matcher matcher = pattern.matcher(sql).region(position, sql.length());
        if (!matcher.lookingAt()) {
            return null;
        }
        position = matcher.end();
        return matcher;
    }

    private Token token(Kind kind, String text) {
        if (text.indexOf('\0') >= 0) {
            throw error("a query cannot hold the NUL character");
        }
        return new Token(kind, text, start, position);
    }

    private char at(int index) {
        return index >= 0 && index < sql.length() ? sql.charAt(index) : '\0';
    }

    private RejectedSqlException error(String problem) {
        return SyntaxErrors.at(sql, start, position, problem);
    }

    private static boolean isDigit(char letter) {
        return letter >= '0' && letter <= '9';
    }

    /** Text pasted from a page or a file brings non-breaking spaces and byte order marks. */
    private static boolean isBlank(char letter) {
        return Character.isWhitespace(letter) || Character.isSpaceChar(letter) || letter == 0xFEFF;
    }

    private static boolean startsWord(char letter) {
        return letter >= 0x80 ? !isBlank(letter) : Character.isLetter(letter) || letter == '_';
    }
}
