package dev.plainquery.sql.dialect.postgres;

import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.ArrayQuery;
import dev.plainquery.sql.tree.Expression.ArrayValue;
import dev.plainquery.sql.tree.Expression.Binary;
import dev.plainquery.sql.tree.Expression.Call;
import dev.plainquery.sql.tree.Expression.Case;
import dev.plainquery.sql.tree.Expression.Cast;
import dev.plainquery.sql.tree.Expression.Collate;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Expression.Exists;
import dev.plainquery.sql.tree.Expression.FieldSelection;
import dev.plainquery.sql.tree.Expression.Interval;
import dev.plainquery.sql.tree.Expression.Row;
import dev.plainquery.sql.tree.Expression.SpecialCall;
import dev.plainquery.sql.tree.Expression.Subquery;
import dev.plainquery.sql.tree.Expression.Subscript;
import dev.plainquery.sql.tree.Expression.SystemValue;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Node;
import dev.plainquery.sql.tree.Part.Keyword;
import dev.plainquery.sql.tree.Part.TypeName;
import dev.plainquery.sql.tree.QueryBody;
import dev.plainquery.sql.tree.QueryBody.Select;
import dev.plainquery.sql.tree.QueryBody.SetOperation;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import dev.plainquery.sql.tree.QueryBody.Values;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The names that PostgreSQL gives to outputs that have no alias. */
final class PostgresOutputNames {
    private static final String NAMELESS = "?column?";
    private static final Map<String, String> STORED_TYPE_NAMES =
            DataFiles.pairs(PostgresOutputNames.class, "stored-type-names.txt");

    private PostgresOutputNames() {}

    static String of(Expression expression) {
        return firmName(expression).orElseGet(() -> fallbackName(expression));
    }

    /** A name that survives a cast. */
    private static Optional<String> firmName(@Nullable Expression expression) {
        return switch (expression) {
            case ColumnReference column -> Optional.of(column.name().value());
            case FieldSelection selection ->
                Optional.ofNullable(selection.field()).map(Name::value);
            case Subscript subscript -> firmName(subscript.operand());
            case Cast cast -> firmName(cast.operand());
            case Collate collate -> firmName(collate.operand());
            case Case choice -> firmName(choice.otherwise());
            case Call call -> Optional.of(functionName(call.name().getLast().value(), List.of()));
            case SpecialCall call -> Optional.of(functionName(call.name(), call.parts()));
            case SystemValue value -> Optional.of(value.keyword().toLowerCase(Locale.ROOT));
            case Binary binary when binary.operator().equals("AT TIME ZONE") -> Optional.of("timezone");
            case Binary binary when binary.operator().equals("OVERLAPS") -> Optional.of("overlaps");
            case Subquery subquery -> Optional.of(firstOutput(subquery.query()));
            case Exists exists -> Optional.of("exists");
            case ArrayQuery array -> Optional.of("array");
            case ArrayValue array -> Optional.of("array");
            case Row row -> Optional.of("row");
            case null, default -> Optional.empty();
        };
    }

    private static String fallbackName(Expression expression) {
        return switch (expression) {
            case Cast cast -> typeName(cast.type());
            case Collate collate -> fallbackName(collate.operand());
            case Subscript subscript -> fallbackName(subscript.operand());
            case Interval interval -> "interval";
            case Case choice -> "case";
            default -> NAMELESS;
        };
    }

    private static String functionName(String name, List<Node> parts) {
        if (!name.equals("trim")) {
            return name;
        }
        if (parts.contains(new Keyword("LEADING"))) {
            return "ltrim";
        }
        return parts.contains(new Keyword("TRAILING")) ? "rtrim" : "btrim";
    }

    private static String typeName(TypeName type) {
        String name = type.name().getLast().value();
        return type.suffix().equals("WITH TIME ZONE") ? name + "tz" : STORED_TYPE_NAMES.getOrDefault(name, name);
    }

    private static String firstOutput(QueryBody body) {
        return switch (body) {
            case SqlQuery query -> firstOutput(query.body());
            case SetOperation operation -> firstOutput(operation.operands().getFirst());
            case Values values -> "column1";
            case Select select ->
                select.items().stream()
                        .findFirst()
                        .map(item -> item.alias() == null
                                ? of(item.expression())
                                : item.alias().value())
                        .orElse(NAMELESS);
        };
    }
}
