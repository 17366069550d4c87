package dev.plainquery.sql.dialect;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.TableName;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Expression.Literal;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Part.RowLimit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How a database reads and writes SQL text, and which of its functions are harmless. */
public interface Grammar {
    /** A name as it must be typed: quoted only where it has to be. */
    String identifier(String name);

    /** A string literal that holds exactly this text. */
    String textLiteral(String text);

    boolean has(Feature feature);

    Vocabulary vocabulary();

    /** The name that the database reads when this is typed. */
    default String readName(String spelling, boolean quoted) {
        return spelling;
    }

    /** A table's name with its schema, as it must be typed. */
    default String spell(TableName table) {
        return identifier(table.schema()) + "." + identifier(table.name());
    }

    /** The name of the column that an expression gives when it has no alias; empty if it cannot be referred to. */
    default Optional<String> outputName(Expression expression) {
        return expression instanceof ColumnReference column
                ? Optional.of(column.name().value())
                : Optional.empty();
    }

    /**
     * A harmless built-in function's name, written so that no function of the same name can be called in its place.
     *
     * @param argument the column that is its first argument, if one is
     */
    default List<Name> builtInFunction(String name, @Nullable Column argument) {
        return Name.path(name);
    }

    /** The row limit that stops the database from moving a query's conditions into a subquery that has it. */
    RowLimit fence();

    /** A caller's values, which may be many thousands, as one array; empty if the database has no arrays. */
    default Optional<Expression> array(List<Literal> values) {
        return Optional.empty();
    }

    /** For a column whose type {@code GROUP BY} cannot take, an aggregate that gives its one value in a group. */
    default Optional<Expression> soleValue(Column column, Expression reference) {
        return Optional.empty();
    }

    /** Equal for two names exactly when the database takes them for one. */
    default String nameKey(String name) {
        return has(Feature.CASELESS_NAMES) ? name.toLowerCase(Locale.ROOT) : name;
    }

    /** Of a prefix operator. */
    default Precedence prefixPrecedence(String operator) {
        if (operator.equals("NOT")) {
            return Precedence.NOT;
        }
        boolean sign = operator.equals("-") || operator.equals("+");
        return sign || !has(Feature.CUSTOM_OPERATORS) ? Precedence.SIGN : Precedence.OTHER;
    }
}
