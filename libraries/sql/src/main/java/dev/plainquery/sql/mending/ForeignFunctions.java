package dev.plainquery.sql.mending;

import dev.plainquery.events.query.Fix;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.parser.SqlParser;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Call;
import dev.plainquery.sql.tree.Expression.Parameter;
import dev.plainquery.sql.tree.Relation.FunctionTable;
import dev.plainquery.sql.tree.Trees;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Replaces another database's function with this one's exact equivalent. */
final class ForeignFunctions implements Pass {
    @Override
    public void propose(ResolvedQuery resolved, Edits edits) {
        Grammar grammar = resolved.grammar();
        Set<Call> rowSources = Collections.newSetFromMap(new IdentityHashMap<>());
        Trees.find(resolved.query(), FunctionTable.class).forEach(table -> rowSources.addAll(table.calls()));
        for (Call call : Trees.find(resolved.query(), Call.class)) {
            String template = grammar.vocabulary()
                    .foreignFunctions()
                    .get(call.simpleName() + "/" + call.arguments().size());
            if (template != null && isPlain(call) && !rowSources.contains(call)) {
                Expression equivalent = new SqlParser(grammar).template(template);
                edits.record(Fix.Kind.DIALECT, call.name().getLast().spelling(), template.replace(":", ""));
                edits.change(call, rebuilt -> filled(equivalent, ((Call) rebuilt).arguments()));
            }
        }
    }

    private static boolean isPlain(Call call) {
        return call.name().size() == 1
                && call.withArguments(List.of())
                        .equals(Call.of(call.name().getFirst().value()));
    }

    private static Expression filled(Expression template, List<Expression> arguments) {
        return Trees.rewrite(
                template,
                node -> node instanceof Parameter parameter
                        ? arguments.get(parameter.name().charAt(0) - 'a')
                        : node);
    }
}
