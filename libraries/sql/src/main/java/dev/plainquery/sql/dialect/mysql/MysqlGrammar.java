package dev.plainquery.sql.dialect.mysql;

import dev.plainquery.sql.dialect.Feature;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.dialect.Vocabulary;
import dev.plainquery.sql.tree.Part.RowLimit;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

final class MysqlGrammar implements Grammar {
    /** A leading underscore can name a character set, and {@code sql_} an option of {@code SELECT}. */
    private static final Pattern PLAIN_NAME = Pattern.compile("(?!(?i)sql_)[A-Za-z][A-Za-z0-9_]*");

    private static final Vocabulary VOCABULARY = Vocabulary.beside(MysqlGrammar.class);
    private static final Set<Feature> FEATURES = EnumSet.of(
            Feature.BACKTICKED_NAMES,
            Feature.CASELESS_NAMES,
            Feature.BACKSLASH_ESCAPES,
            Feature.HASH_COMMENTS,
            Feature.BOOLEANS,
            Feature.INTERVAL_EXPRESSIONS,
            Feature.LIMIT_WITH_COMMA,
            Feature.TEXT_ALIASES,
            Feature.CALLED_SYSTEM_VALUES,
            Feature.WITH_ROLLUP,
            Feature.ALIASES_IN_EXPRESSIONS,
            Feature.NARROW_COMMON_TABLE_SCOPE,
            Feature.LATE_CONVERSIONS);

    @Override
    public String identifier(String name) {
        boolean plain = PLAIN_NAME.matcher(name).matches()
                && !VOCABULARY.reservedWords().contains(name.toLowerCase(Locale.ROOT));
        return plain ? name : '`' + name.replace("`", "``") + '`';
    }

    /** A quote is doubled and never escaped, so the literal ends in the same place under any {@code sql_mode}. */
    @Override
    public String textLiteral(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
    }

    @Override
    public boolean has(Feature feature) {
        return FEATURES.contains(feature);
    }

    @Override
    public Vocabulary vocabulary() {
        return VOCABULARY;
    }

    /** A derived table with a limit is neither merged into its query nor given that query's conditions. */
    @Override
    public RowLimit fence() {
        return RowLimit.of(Long.MAX_VALUE);
    }
}
