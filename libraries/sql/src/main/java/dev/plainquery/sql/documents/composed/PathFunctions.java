package dev.plainquery.sql.documents.composed;

import dev.plainquery.events.json.Json;
import dev.plainquery.sql.documents.Extraction;
import dev.plainquery.sql.documents.JsonOperators;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Call;
import dev.plainquery.sql.tree.Expression.Literal;
import dev.plainquery.sql.tree.Part.Alias;
import dev.plainquery.sql.tree.Relation.FunctionTable;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Functions that take a document and a path such as {@code $.buyer."full name"}. */
public record PathFunctions(Set<String> names) implements JsonOperators {
    private static final Pattern KEY = Pattern.compile("\\.(?:([\\p{L}\\d_]++)|\"([^\"\\\\]*+)\")");
    private static final Pattern PATH = Pattern.compile("\\$(?:" + KEY + ")++");

    public static String path(List<String> keys) {
        return keys.stream().map(key -> "." + Json.write(key)).collect(Collectors.joining("", "$", ""));
    }

    @Override
    public Optional<Extraction> extraction(Expression expression) {
        if (expression instanceof Call call
                && names.contains(call.simpleName())
                && call.arguments().size() == 2
                && call.arguments().getLast() instanceof Literal path
                && PATH.matcher(path.value()).matches()) {
            Expression holder = call.arguments().getFirst();
            Extraction inner = extraction(holder).orElse(new Extraction(holder, List.of()));
            Stream<String> keys =
                    KEY.matcher(path.value()).results().map(key -> key.group(key.group(1) == null ? 2 : 1));
            return Optional.of(new Extraction(
                    inner.holder(), Stream.concat(inner.path().stream(), keys).toList()));
        }
        return Optional.empty();
    }

    @Override
    public Expression redirected(Expression written, Extraction meant) {
        return ((Call) written).withArguments(List.of(meant.holder(), Literal.text(path(meant.path()))));
    }

    /** The row functions of these databases give columns that the query defines, and not the elements themselves. */
    @Override
    public Optional<Expression> unnested(FunctionTable table) {
        return Optional.empty();
    }

    @Override
    public Optional<FunctionTable> unnest(Extraction array, Alias alias) {
        return Optional.empty();
    }
}
