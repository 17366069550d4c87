package dev.plainquery.sql.dialect.postgres;

import dev.plainquery.sql.documents.Extraction;
import dev.plainquery.sql.documents.JsonOperators;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Binary;
import dev.plainquery.sql.tree.Expression.Call;
import dev.plainquery.sql.tree.Expression.Case;
import dev.plainquery.sql.tree.Expression.Cast;
import dev.plainquery.sql.tree.Expression.Literal;
import dev.plainquery.sql.tree.Part.Alias;
import dev.plainquery.sql.tree.Part.TypeName;
import dev.plainquery.sql.tree.Part.When;
import dev.plainquery.sql.tree.Relation.FunctionTable;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Recognises and writes {@code ->}, {@code ->>} and the functions that unnest an array. */
final class PostgresJsonOperators implements JsonOperators {
    private static final Set<String> UNNESTING = Set.of("jsonb_array_elements", "json_array_elements");

    @Override
    public Optional<Extraction> extraction(Expression expression) {
        if (expression instanceof Binary(Expression left, String operator, Literal key)
                && key.isText()
                && (operator.equals("->") || operator.equals("->>"))) {
            Extraction inner = extraction(left).orElse(new Extraction(uncast(left), List.of()));
            return Optional.of(new Extraction(
                    inner.holder(),
                    Stream.concat(inner.path().stream(), Stream.of(key.value())).toList()));
        }
        return Optional.empty();
    }

    @Override
    public Expression redirected(Expression written, Extraction meant) {
        Expression parent =
                descend(meant.holder(), meant.path().subList(0, meant.path().size() - 1));
        return new Binary(
                parent, ((Binary) written).operator(), Literal.text(meant.path().getLast()));
    }

    @Override
    public Optional<Expression> unnested(FunctionTable table) {
        Call call = table.calls().getFirst();
        return UNNESTING.contains(call.simpleName()) && call.arguments().size() == 1
                ? Optional.of(unguarded(call.arguments().getFirst()))
                : Optional.empty();
    }

    @Override
    public Optional<FunctionTable> unnest(Extraction array, Alias alias) {
        Expression json = new Cast(descend(array.holder(), array.path()), TypeName.of("jsonb"), Cast.Style.POSTFIX);
        Expression isArray = new Binary(Call.of("jsonb_typeof", json), "=", Literal.text("array"));
        Call elements = Call.of("jsonb_array_elements", new Case(null, List.of(new When(isArray, json)), null));
        return Optional.of(new FunctionTable(
                true, List.of(elements), false, alias, List.of(), FunctionTable.Placement.AFTER_ALIAS));
    }

    private static Expression descend(Expression holder, List<String> path) {
        Expression value = holder;
        for (String key : path) {
            value = new Binary(value, "->", Literal.text(key));
        }
        return value;
    }

    /** Careful queries put a {@code CASE} or a {@code COALESCE} around an array that may be something else. */
    private static Expression unguarded(Expression array) {
        if (array instanceof Case choice) {
            return uncast(choice.branches().getFirst().result());
        }
        return uncast(
                array instanceof Call call
                                && call.simpleName().equals("coalesce")
                                && !call.arguments().isEmpty()
                        ? call.arguments().getFirst()
                        : array);
    }

    private static Expression uncast(Expression expression) {
        return expression instanceof Cast cast ? cast.operand() : expression;
    }
}
