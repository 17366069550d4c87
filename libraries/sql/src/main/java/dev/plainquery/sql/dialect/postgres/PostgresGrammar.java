package dev.plainquery.sql.dialect.postgres;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.sql.dialect.Feature;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.dialect.Vocabulary;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Call;
import dev.plainquery.sql.tree.Expression.Literal;
import dev.plainquery.sql.tree.Expression.Subscript;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Part.Index;
import dev.plainquery.sql.tree.Part.RowLimit;
import java.nio.charset.StandardCharsets;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

final class PostgresGrammar implements Grammar {
    private static final int LONGEST_NAME_BYTES = 63;
    private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{Ll}\\p{Lo}_][\\p{Ll}\\p{Lo}0-9_]*");
    private static final Vocabulary VOCABULARY = Vocabulary.beside(PostgresGrammar.class);
    private static final Set<String> KEYWORD_FUNCTIONS =
            DataFiles.words(PostgresGrammar.class, "keyword-functions.txt");
    private static final Set<String> UNGROUPABLE_TYPES =
            DataFiles.words(PostgresGrammar.class, "ungroupable-types.txt");
    private static final Map<String, String> EXTENSION_OVERLOADS =
            DataFiles.pairs(PostgresGrammar.class, "extension-overloads.txt");
    private static final Set<Feature> FEATURES = EnumSet.of(
            Feature.DOUBLE_QUOTED_NAMES,
            Feature.EXTENDED_STRINGS,
            Feature.NESTED_COMMENTS,
            Feature.CUSTOM_OPERATORS,
            Feature.ARRAYS,
            Feature.POSTFIX_CASTS,
            Feature.BOOLEANS,
            Feature.ROW_VALUES);

    @Override
    public String identifier(String name) {
        boolean plain = PLAIN_NAME.matcher(name).matches()
                && !VOCABULARY.reservedWords().contains(name);
        return plain ? name : '"' + name.replace("\"", "\"\"") + '"';
    }

    /** Where a backslash comes before a quote, the escaped form ends in the same place under either string syntax. */
    @Override
    public String textLiteral(String text) {
        String quoted = "'" + text.replace("'", "''") + "'";
        return quoted.contains("\\'") ? "E" + quoted.replace("\\", "\\\\") : quoted;
    }

    @Override
    public boolean has(Feature feature) {
        return FEATURES.contains(feature);
    }

    @Override
    public Vocabulary vocabulary() {
        return VOCABULARY;
    }

    /** PostgreSQL folds ASCII letters only, and silently cuts a long name. */
    @Override
    public String readName(String spelling, boolean quoted) {
        StringBuilder name = new StringBuilder();
        int bytes = 0;
        for (int index = 0; index < spelling.length(); ) {
            int letter = spelling.codePointAt(index);
            index += Character.charCount(letter);
            bytes += letter < 0x80 ? 1 : Character.toString(letter).getBytes(StandardCharsets.UTF_8).length;
            if (bytes > LONGEST_NAME_BYTES) {
                break;
            }
            name.appendCodePoint(quoted || letter >= 0x80 ? letter : Character.toLowerCase(letter));
        }
        return name.toString();
    }

    @Override
    public Optional<String> outputName(Expression expression) {
        return Optional.of(PostgresOutputNames.of(expression));
    }

    /** A function in another schema wins over a built-in one whenever its argument types fit better. */
    @Override
    public List<Name> builtInFunction(String name, @Nullable Column argument) {
        boolean overloaded = argument != null
                && List.of(EXTENSION_OVERLOADS
                                .getOrDefault(argument.databaseType().replaceAll("^.*\\.|\\(.*", ""), "")
                                .split(" "))
                        .contains(name);
        return overloaded || KEYWORD_FUNCTIONS.contains(name) ? Name.path(name) : Name.path("pg_catalog", name);
    }

    @Override
    public RowLimit fence() {
        return new RowLimit(null, Literal.number(0), false, false);
    }

    /** One untyped array takes the operand's type, and costs the server far less than a list of as many items. */
    @Override
    public Optional<Expression> array(List<Literal> values) {
        String array = values.stream()
                .map(value -> '"' + value.value().replace("\\", "\\\\").replace("\"", "\\\"") + '"')
                .collect(Collectors.joining(",", "{", "}"));
        return Optional.of(Literal.text(array));
    }

    @Override
    public Optional<Expression> soleValue(Column column, Expression reference) {
        return UNGROUPABLE_TYPES.contains(column.databaseType())
                ? Optional.of(new Subscript(
                        Call.of("array_agg", reference), List.of(new Index(Literal.number(1), false, null))))
                : Optional.empty();
    }
}
