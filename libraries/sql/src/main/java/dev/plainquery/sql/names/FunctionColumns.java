package dev.plainquery.sql.names;

import dev.plainquery.catalog.ValueType;
import dev.plainquery.sql.dialect.Vocabulary;
import dev.plainquery.sql.names.ResolvedColumn.Kind;
import dev.plainquery.sql.tree.Expression.Call;
import dev.plainquery.sql.tree.Part.Alias;
import dev.plainquery.sql.tree.Relation.FunctionTable;
import java.util.ArrayList;
import java.util.List;

/** The columns that functions give in a {@code FROM} clause. */
final class FunctionColumns {
    private static final List<String> DEPENDS_ON_ARGUMENTS = List.of("*");

    private FunctionColumns() {}

    static Columns of(FunctionTable function, Bindings bindings) {
        Vocabulary vocabulary = bindings.grammar.vocabulary();
        Columns ordinality = Columns.generated(function.ordinality() ? List.of("ordinality") : List.of());
        if (!function.definitions().isEmpty()) {
            return Columns.generated(function.definitions().stream()
                            .map(column -> column.name().value())
                            .toList())
                    .plus(ordinality);
        }
        List<ResolvedColumn> columns = new ArrayList<>();
        boolean open = false;
        Alias alias = function.alias();
        for (Call call : function.calls()) {
            List<String> known = vocabulary.functionColumns().get(call.simpleName());
            if (known != null && !known.equals(DEPENDS_ON_ARGUMENTS)) {
                columns.addAll(Columns.generated(known).list());
                continue;
            }
            String name =
                    alias != null && function.calls().size() == 1 ? alias.name().value() : call.simpleName();
            columns.add(ResolvedColumn.of(Kind.ASSUMED, name, List.of()));
            open |= known == null
                    ? !vocabulary.harmlessFunctions().contains(call.simpleName())
                    : !takesPlainArray(call, bindings);
        }
        return new Columns(columns, open).plus(ordinality);
    }

    /** The elements of such an array have no fields. */
    private static boolean takesPlainArray(Call call, Bindings bindings) {
        return call.arguments().stream()
                .findFirst()
                .map(bindings.columns::get)
                .flatMap(ResolvedColumn::stored)
                .flatMap(ResolvedColumn::column)
                .filter(column -> column.type() == ValueType.ARRAY)
                .map(column -> column.databaseType().replaceAll("[(\\[].*", ""))
                .filter(bindings.grammar.vocabulary().harmlessTypes()::contains)
                .isPresent();
    }
}
