package dev.plainquery.sql.dialect.postgres;

import dev.plainquery.sql.dialect.Grammar;
import java.util.regex.Pattern;

final class PostgresGrammar implements Grammar {
    private static final Pattern PLAIN_NAME = Pattern.compile("[a-z_][a-z0-9_]*");

    @Override
    public String identifier(String name) {
        return PLAIN_NAME.matcher(name).matches() ? name : '"' + name.replace("\"", "\"\"") + '"';
    }

    @Override
    public String textLiteral(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
