package dev.plainquery.sql.dialect.sqlserver;

import dev.plainquery.sql.dialect.Feature;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.dialect.Vocabulary;
import dev.plainquery.sql.tree.Part.RowLimit;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

final class SqlServerGrammar implements Grammar {
    /** Inside a string, the server drops a backslash together with the line break that follows it. */
    private static final Pattern LINE_CONTINUATION = Pattern.compile("(?<=\\\\)(?=[\\r\\n])");

    private static final Vocabulary VOCABULARY = Vocabulary.beside(SqlServerGrammar.class);
    private static final Set<Feature> FEATURES = EnumSet.of(
            Feature.DOUBLE_QUOTED_NAMES,
            Feature.BRACKETED_NAMES,
            Feature.CASELESS_NAMES,
            Feature.NESTED_COMMENTS,
            Feature.TRY_CAST,
            Feature.TOP,
            Feature.TEXT_ALIASES,
            Feature.ASSIGNED_ALIASES,
            Feature.APPLY,
            Feature.IMPLICIT_RECURSION,
            Feature.BARE_TABLE_HINTS,
            Feature.REMOTE_NAMES,
            Feature.LATE_CONVERSIONS,
            Feature.EARLY_EXPRESSIONS);

    /** Always in brackets: statements need nothing between them, so any bare word might start one. */
    @Override
    public String identifier(String name) {
        return '[' + name.replace("]", "]]") + ']';
    }

    /**
     * Without the {@code N}, text is squeezed into the database's code page and may silently match nothing. Every code
     * page holds ASCII, for which the {@code N} would only keep an index on a {@code varchar} column from being used.
     */
    @Override
    public String textLiteral(String text) {
        String opening = text.chars().allMatch(letter -> letter < 0x80) ? "'" : "N'";
        List<String> pieces = LINE_CONTINUATION
                .splitAsStream(text)
                .map(piece -> opening + piece.replace("'", "''") + "'")
                .toList();
        return pieces.size() == 1 ? pieces.getFirst() : "(" + String.join(" + ", pieces) + ")";
    }

    @Override
    public boolean has(Feature feature) {
        return FEATURES.contains(feature);
    }

    @Override
    public Vocabulary vocabulary() {
        return VOCABULARY;
    }

    /** A count, since the optimizer discards {@code TOP 100 PERCENT}. */
    @Override
    public RowLimit fence() {
        return RowLimit.of(Long.MAX_VALUE);
    }
}
