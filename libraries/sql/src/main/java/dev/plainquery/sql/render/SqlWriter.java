package dev.plainquery.sql.render;

import dev.plainquery.sql.dialect.Feature;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Node;
import dev.plainquery.sql.tree.Part;
import dev.plainquery.sql.tree.Part.Keyword;
import dev.plainquery.sql.tree.QueryBody;
import dev.plainquery.sql.tree.Relation;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The text being written, and its indentation. */
final class SqlWriter {
    private final Grammar grammar;
    private final StringBuilder text = new StringBuilder();
    private final QueryWriter queries = new QueryWriter(this);
    private final RelationWriter relations = new RelationWriter(this);
    private final ExpressionWriter expressions = new ExpressionWriter(this);
    private final PartWriter parts = new PartWriter(this);
    private int indentation;

    SqlWriter(Grammar grammar) {
        this.grammar = grammar;
    }

    Grammar grammar() {
        return grammar;
    }

    SqlWriter node(Node node) {
        return switch (node) {
            case Expression expression -> expressions.write(expression);
            case Relation relation -> relations.write(relation);
            case QueryBody body -> queries.write(body);
            case Part part -> parts.write(part);
        };
    }

    SqlWriter add(String piece) {
        text.append(piece);
        return this;
    }

    SqlWriter addIf(boolean condition, String piece) {
        return condition ? add(piece) : this;
    }

    SqlWriter newLine() {
        return add("\n").add("  ".repeat(indentation));
    }

    /** Writes nothing for an absent node. */
    SqlWriter optional(String before, @Nullable Node node, String after) {
        return node == null ? this : add(before).node(node).add(after);
    }

    /** Writes nothing for an empty list. */
    SqlWriter optional(String before, List<? extends Node> nodes, String after) {
        return nodes.isEmpty() ? this : add(before).list(nodes).add(after);
    }

    SqlWriter list(List<? extends Node> nodes) {
        return separated(nodes, ", ", this::node);
    }

    <T> SqlWriter separated(List<T> items, String separator, Consumer<T> writer) {
        for (int index = 0; index < items.size(); index++) {
            addIf(index > 0, separator);
            writer.accept(items.get(index));
        }
        return this;
    }

    /** Keywords and values with spaces between them. */
    SqlWriter words(List<Node> words, Consumer<Node> writer) {
        for (int index = 0; index < words.size(); index++) {
            addIf(
                    index > 0
                            && !(words.get(index) instanceof Keyword keyword
                                    && keyword.text().equals(",")),
                    " ");
            writer.accept(words.get(index));
        }
        return this;
    }

    /** A query in parentheses, on lines of its own. */
    SqlWriter block(QueryBody query) {
        indentation++;
        add("(").newLine().node(nestable(query));
        indentation--;
        return newLine().add(")");
    }

    /** Where rows are limited by {@code TOP}, a subquery may be sorted only if it also has a limit. */
    private QueryBody nestable(QueryBody body) {
        return grammar.has(Feature.TOP)
                        && body instanceof QueryBody.SqlQuery query
                        && !query.orderBy().isEmpty()
                        && query.limit() == null
                ? query.withLimit(new Part.RowLimit(null, Expression.Literal.number(0), false, false))
                : body;
    }

    SqlWriter name(Name name) {
        return add(grammar.identifier(name.value()));
    }

    SqlWriter optionalName(String before, @Nullable Name name) {
        return name == null ? this : add(before).name(name);
    }

    SqlWriter path(List<Name> path) {
        return separated(path, ".", this::name);
    }

    SqlWriter names(List<Name> names) {
        return separated(names, ", ", this::name);
    }

    SqlWriter optionalNames(String before, List<Name> names) {
        return names.isEmpty() ? this : add(before).add("(").names(names).add(")");
    }

    /** The name of a function, type or collation, which quotes would turn from a keyword into something else. */
    SqlWriter keywordPath(List<Name> path) {
        path(path.subList(0, path.size() - 1)).addIf(path.size() > 1, ".");
        Name last = path.getLast();
        if (!last.quoted()) {
            return add(last.value());
        }
        String identifier = grammar.identifier(last.value());
        boolean bare = identifier.equals(last.value()) && grammar.has(Feature.DOUBLE_QUOTED_NAMES);
        return add(bare ? '"' + identifier + '"' : identifier);
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
