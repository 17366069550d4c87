package dev.plainquery.sql.tree;

import dev.plainquery.sql.tree.Expression.Literal;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A piece of a clause that is neither a value nor a source of rows. Keywords are held in upper case. */
public sealed interface Part extends Node {
    /** @param materialized null where the query leaves it to the database */
    record CommonTable(
            Name name, List<Name> columns, @Nullable Boolean materialized, SqlQuery query, List<Traversal> traversals)
            implements Part {
        public static CommonTable of(Name name, SqlQuery query) {
            return new CommonTable(name, List.of(), null, query, List.of());
        }
    }

    /** A {@code SEARCH} or {@code CYCLE} clause, which adds the column {@code mark}, and {@code path} if named. */
    record Traversal(
            String keywords,
            List<Name> columns,
            Name mark,
            @Nullable Name path) implements Part {}

    record SelectItem(Expression expression, @Nullable Name alias) implements Part {
        public static SelectItem of(Expression expression) {
            return new SelectItem(expression, null);
        }
    }

    /** @param nullsFirst null where the query leaves it to the database */
    record SortKey(
            Expression expression,
            boolean descending,
            @Nullable Boolean nullsFirst) implements Part {}

    /** {@code LIMIT}, {@code FETCH} or {@code TOP}, however it was written. */
    record RowLimit(@Nullable Expression count, @Nullable Expression offset, boolean withTies, boolean percent)
            implements Part {
        public static RowLimit of(long count) {
            return new RowLimit(Literal.number(count), null, false, false);
        }
    }

    record Alias(Name name, List<Name> columns) implements Part {
        public static Alias of(Name name) {
            return new Alias(name, List.of());
        }
    }

    /** @param options the keywords and text literals after the type, such as a JSON path */
    record ColumnDefinition(Name name, @Nullable TypeName type, List<Node> options) implements Part {}

    record Sample(String method, Expression size, @Nullable Expression seed) implements Part {}

    /** @param base the named window that this one is, or builds on */
    record Window(
            @Nullable Name base,
            List<Expression> partitionBy,
            List<SortKey> orderBy,
            @Nullable Frame frame) implements Part {}

    record NamedWindow(Name name, Window window) implements Part {}

    record Frame(
            String unit,
            FrameBound start,
            @Nullable FrameBound end,
            @Nullable String exclusion) implements Part {}

    /** @param keywords such as {@code CURRENT ROW}, or {@code PRECEDING} after a distance */
    record FrameBound(@Nullable Expression distance, String keywords) implements Part {}

    record When(Expression condition, Expression result) implements Part {}

    /** One pair of brackets after an array; without a colon, {@code lower} is the position. */
    record Index(
            @Nullable Expression lower,
            boolean slice,
            @Nullable Expression upper) implements Part {}

    /**
     * @param name its last part may be several words, as in {@code double precision}
     * @param suffix the words after the modifiers, as in {@code WITH TIME ZONE}; empty if there are none
     */
    record TypeName(List<Name> name, List<String> modifiers, String suffix, int dimensions) implements Part {
        public static TypeName of(String name) {
            return new TypeName(Name.path(name), List.of(), "", 0);
        }

        public String simpleName() {
            return name.getLast().lowerCase();
        }
    }

    /** A keyword, or a comma, among the arguments of a function with a syntax of its own. */
    record Keyword(String text) implements Part {}
}
