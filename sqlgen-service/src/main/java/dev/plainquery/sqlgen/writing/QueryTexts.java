package dev.plainquery.sqlgen.writing;

import dev.plainquery.sql.RejectedSqlException;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.parser.SqlParser;
import dev.plainquery.sql.render.SqlRenderer;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Node;
import dev.plainquery.sql.tree.Relation;
import dev.plainquery.sql.tree.Trees;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Compares queries by their trees, so that spacing and the case of keywords make no difference. */
public final class QueryTexts {
    private final Grammar grammar;

    public QueryTexts(Grammar grammar) {
        this.grammar = grammar;
    }

    /** Equal for two spellings of one query. */
    public String canonical(String sql) {
        return tree(sql)
                .map(new SqlRenderer(grammar)::render)
                .orElseGet(() -> sql.strip().replaceAll("\\s+", " "));
    }

    public Set<String> textLiterals(String sql) {
        return find(sql, Expression.Literal.class).stream()
                .filter(literal -> literal.kind() == Expression.Literal.Kind.TEXT)
                .map(Expression.Literal::value)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** How many of a query's parts can pass a value over: its tests, and the calls that turn a value into null. */
    public long screens(String sql) {
        return find(sql, Node.class).stream()
                .filter(node -> node instanceof Expression.Case
                        || node instanceof Expression.Like
                        || node instanceof Expression.InList
                        || node instanceof Expression.Between
                        || (node instanceof Expression.Binary binary
                                && binary.operator().matches(".*[=<>~].*")
                                && !binary.operator().contains("->"))
                        || (node instanceof Expression.Cast cast && cast.style() == Expression.Cast.Style.TRY_CAST)
                        || (node instanceof Expression.Call call
                                && new SqlRenderer(grammar)
                                        .render(call)
                                        .matches("(?is)[\\w.]*(nullif|regexp|valid|try_|isnumeric|isdate).*")))
                .count();
    }

    public List<String> tableNames(String sql) {
        return find(sql, Relation.TableReference.class).stream()
                .map(table -> table.name().getLast().value())
                .toList();
    }

    private <T> List<T> find(String sql, Class<T> type) {
        return tree(sql).map(tree -> Trees.find(tree, type)).orElse(List.of());
    }

    private Optional<Node> tree(String sql) {
        try {
            return Optional.of(new SqlParser(grammar).lenientQuery(sql, fix -> {}));
        } catch (RejectedSqlException unreadable) {
            return Optional.empty();
        }
    }
}
