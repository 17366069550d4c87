package dev.plainquery.sql.access;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.catalog.Column;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Binary;
import dev.plainquery.sql.tree.Expression.InList;
import dev.plainquery.sql.tree.Expression.Literal;
import dev.plainquery.sql.tree.Expression.Logical;
import dev.plainquery.sql.tree.Expression.Parameter;
import dev.plainquery.sql.tree.Expression.Quantified;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Node;
import dev.plainquery.sql.tree.Part.SelectItem;
import dev.plainquery.sql.tree.QueryBody.Select;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import dev.plainquery.sql.tree.Relation.TableReference;
import dev.plainquery.sql.tree.Trees;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** A checked condition on one table, waiting for a caller's attributes. They enter as literal nodes, never as text. */
public final class RowFilter {
    static final Expression NEVER = new Binary(Literal.number(1), "=", Literal.number(0));
    private static final Expression ALWAYS = new Binary(Literal.number(1), "=", Literal.number(1));

    private final Grammar grammar;
    private final TableReference table;
    private final Expression condition;
    private final IdentityHashMap<Parameter, Column> comparedColumns;

    public RowFilter(
            Grammar grammar,
            TableReference table,
            Expression condition,
            IdentityHashMap<Parameter, Column> comparedColumns) {
        this.grammar = grammar;
        this.table = table;
        this.condition = condition;
        this.comparedColumns = comparedColumns;
    }

    public Set<String> attributes() {
        return Trees.find(condition, Parameter.class).stream()
                .map(Parameter::name)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** A query that has the database check the condition's types, and reads nothing. */
    public SqlQuery probe() {
        Expression unbound = Trees.rewrite(condition, node -> node instanceof Parameter ? Literal.NULL : node);
        Select select = Select.of(
                List.of(new SelectItem(Literal.number(1), Name.of("one"))),
                List.of(table),
                Logical.allOf(List.of(unbound, NEVER)));
        return SqlQuery.of(select);
    }

    public Expression bind(JsonNode attributes) {
        AttributeValues values = new AttributeValues(attributes, comparedColumns);
        Expression listed = Trees.rewrite(condition, node -> bindLists(node, values));
        return Trees.rewrite(listed, node -> node instanceof Parameter parameter ? value(parameter, values) : node);
    }

    private Node bindLists(Node node, AttributeValues values) {
        return switch (node) {
            case InList in
            when in.items().stream().anyMatch(Parameter.class::isInstance) ->
                among(in.operand(), in.negated(), in.items(), values);
            case Quantified any
            when any.candidates() instanceof Parameter && any.operator().equals(any.all() ? "<>" : "=") ->
                among(any.operand(), any.all(), List.of(any.candidates()), values);
            case Binary equal
            when equal.operator().equals("=") && equal.right() instanceof Parameter list && values.isList(list) ->
                among(equal.left(), false, List.of(list), values);
            default -> node;
        };
    }

    private Expression among(Expression operand, boolean negated, List<Expression> items, AttributeValues values) {
        if (items.size() == 1 && items.getFirst() instanceof Parameter parameter) {
            List<Literal> literals = values.all(parameter);
            Optional<Expression> array = literals.size() > 1 ? grammar.array(literals) : Optional.empty();
            return array.<Expression>map(all -> new Quantified(operand, negated ? "<>" : "=", negated, all))
                    .orElseGet(() -> inList(operand, negated, List.copyOf(literals)));
        }
        List<Expression> all = new ArrayList<>();
        items.forEach(item -> all.addAll(item instanceof Parameter parameter ? values.all(parameter) : List.of(item)));
        return inList(operand, negated, all);
    }

    private static Expression inList(Expression operand, boolean negated, List<Expression> items) {
        if (items.isEmpty()) {
            return negated ? ALWAYS : NEVER;
        }
        return new InList(operand, negated, items);
    }

    private Expression value(Parameter parameter, AttributeValues values) {
        List<Literal> literals = values.all(parameter);
        return values.isList(parameter)
                ? grammar.array(literals).orElseThrow(() -> AttributeValues.unfit(parameter))
                : literals.getFirst();
    }
}
