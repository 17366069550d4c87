package dev.plainquery.sql.parser;

import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Part.TypeName;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Reads the names of types. */
final class TypeParser {
    private static final String[] LONG_NAMES = {
        "DOUBLE PRECISION", "CHARACTER VARYING", "CHAR VARYING", "BIT VARYING", "SIGNED INTEGER", "UNSIGNED INTEGER"
    };
    private static final Set<String> LONG_NAME_ENDS = Set.of("PRECISION", "VARYING");
    private static final Set<String> UNITS = DataFiles.words(TypeParser.class, "interval-units.txt");

    private final Cursor cursor;

    TypeParser(Cursor cursor) {
        this.cursor = cursor;
    }

    TypeName typeName() {
        List<Name> name = cursor.acceptPhrase(LONG_NAMES)
                .map(words -> Name.path(words.toLowerCase(Locale.ROOT)))
                .orElseGet(() -> cursor.path(cursor.label()));
        List<String> modifiers = cursor.at("(") ? cursor.parenthesizedList(this::modifier) : List.of();
        String suffix = name.getLast().lowerCase().equals("interval")
                ? intervalUnit()
                : cursor.acceptPhrase("WITH TIME ZONE", "WITHOUT TIME ZONE").orElse("");
        int dimensions = cursor.accept("ARRAY") && !cursor.at("[") ? 1 : 0;
        while (cursor.accept("[")) {
            if (cursor.at(Token.Kind.NUMBER)) {
                cursor.next();
            }
            cursor.expect("]");
            dimensions++;
        }
        return new TypeName(name, modifiers, suffix, dimensions);
    }

    /** Whether a type and then a string come next, as in {@code TIMESTAMP(0) WITH TIME ZONE '..'}. */
    boolean atTypedText() {
        if (cursor.peek().kind() != Token.Kind.WORD || cursor.isReserved(cursor.peek())) {
            return false;
        }
        int ahead = cursor.peek(1).isAny(LONG_NAME_ENDS) ? 2 : 1;
        if (cursor.peek(ahead).is("(") && cursor.peek(ahead + 1).kind() == Token.Kind.NUMBER) {
            ahead += cursor.peek(ahead + 2).is(",") ? 5 : 3;
            if (!cursor.peek(ahead - 1).is(")")) {
                return false;
            }
        }
        if (cursor.peek(ahead + 1).is("TIME")
                && (cursor.peek(ahead).is("WITH") || cursor.peek(ahead).is("WITHOUT"))) {
            ahead += 3;
        }
        return cursor.peek(ahead).kind() == Token.Kind.TEXT;
    }

    /** Such as {@code DAY} or {@code HOUR TO SECOND(3)}; empty if none comes next. */
    String intervalUnit() {
        if (!atUnit(0)) {
            return "";
        }
        String unit = cursor.next().text();
        if (cursor.at("TO") && atUnit(1)) {
            cursor.next();
            unit += " TO " + cursor.next().text();
        }
        return unit.endsWith("SECOND") && cursor.at("(") ? unit + "(" + precision() + ")" : unit;
    }

    boolean atUnit(int ahead) {
        return cursor.peek(ahead).isAny(UNITS);
    }

    String precision() {
        return cursor.parenthesized(() -> cursor.expect(Token.Kind.NUMBER, "a number"));
    }

    private String modifier() {
        if (cursor.at(Token.Kind.WORD)) {
            return cursor.next().text();
        }
        return (cursor.accept("-") ? "-" : "") + cursor.expect(Token.Kind.NUMBER, "a number");
    }
}
