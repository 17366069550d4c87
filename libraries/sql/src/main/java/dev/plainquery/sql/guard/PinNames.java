package dev.plainquery.sql.guard;

import dev.plainquery.catalog.Column;
import dev.plainquery.sql.dialect.Feature;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.names.ResolvedColumn;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.names.RowSource;
import dev.plainquery.sql.names.TableNames;
import dev.plainquery.sql.tree.Expression;
import dev.plainquery.sql.tree.Expression.Call;
import dev.plainquery.sql.tree.Expression.ColumnReference;
import dev.plainquery.sql.tree.Expression.FieldSelection;
import dev.plainquery.sql.tree.Expression.Literal;
import dev.plainquery.sql.tree.Expression.Star;
import dev.plainquery.sql.tree.Expression.Subquery;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Node;
import dev.plainquery.sql.tree.Part.Alias;
import dev.plainquery.sql.tree.Part.CommonTable;
import dev.plainquery.sql.tree.Part.SelectItem;
import dev.plainquery.sql.tree.QueryBody.Select;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import dev.plainquery.sql.tree.Relation.DerivedTable;
import dev.plainquery.sql.tree.Relation.TableReference;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;

/** Writes each name so that it can mean to the database only what it meant to the guard. */
final class PinNames implements BinaryOperator<Node> {

    private final ResolvedQuery resolved;
    private final Grammar grammar;
    private final Harmlessness harmlessness;

    PinNames(ResolvedQuery resolved, Harmlessness harmlessness) {
        this.resolved = resolved;
        this.grammar = resolved.grammar();
        this.harmlessness = harmlessness;
    }

    @Override
    public Node apply(Node original, Node rebuilt) {
        return switch (original) {
            case TableReference reference -> table(reference, (TableReference) rebuilt);
            case CommonTable table
            when rebuilt instanceof CommonTable with ->
                new CommonTable(
                        commonName(table.name()), with.columns(), with.materialized(), with.query(), with.traversals());
            case ColumnReference reference
            when isCaseless(reference.qualifier()) ->
                resolved.column(reference)
                        .flatMap(ResolvedColumn::source)
                        .flatMap(PinNames::qualifier)
                        .<Node>map(name -> new ColumnReference(List.of(name, reference.name())))
                        .orElse(rebuilt);
            case Star star
            when isCaseless(star.qualifier()) ->
                resolved.wholeRow(star)
                        .flatMap(PinNames::qualifier)
                        .<Node>map(name -> new Star(List.of(name)))
                        .orElse(rebuilt);
            case Call call when harmlessness.isBuiltIn(call) -> ((Call) rebuilt).withName(functionName(call));
            case ColumnReference reference
            when mayBeCall(reference) -> field(new Star(reference.qualifier()), reference.name());
            case FieldSelection selection
            when selection.field() != null && !isKnownField(selection, selection.field()) ->
                field(new FieldSelection(((FieldSelection) rebuilt).operand(), null), selection.field());
            default -> rebuilt;
        };
    }

    private TableReference table(TableReference reference, TableReference rebuilt) {
        RowSource source = resolved.source(reference).orElseThrow();
        if (source.table().isPresent()) {
            return rebuilt.withName(
                    TableNames.qualified(source.table().orElseThrow().name()));
        }
        TableReference common = rebuilt.withName(
                List.of(commonName(source.commonTable().orElseThrow().name())));
        return common.exposedName().equals(reference.exposedName())
                ? common
                : common.withAlias(Alias.of(reference.exposedName()));
    }

    /** If the database does not see the common table, this name fails, where the written one might read a hidden table. */
    private Name commonName(Name written) {
        return grammar.has(Feature.NARROW_COMMON_TABLE_SCOPE) ? Name.of("with " + written.value()) : written;
    }

    /** A server that ignores the case of columns may still mind that of tables and aliases. */
    private boolean isCaseless(List<Name> qualifier) {
        return qualifier.size() == 1 && grammar.has(Feature.CASELESS_NAMES);
    }

    private static Optional<Name> qualifier(RowSource source) {
        return source.table()
                .filter(table -> source.relation().alias() == null)
                .map(table -> Name.of(table.name().name()))
                .or(source::name);
    }

    private List<Name> functionName(Call call) {
        Column argument = call.arguments().stream()
                .findFirst()
                .flatMap(resolved::storedColumn)
                .orElse(null);
        return grammar.builtInFunction(call.simpleName(), argument);
    }

    private boolean mayBeCall(ColumnReference reference) {
        return grammar.has(Feature.ROW_VALUES)
                && !reference.qualifier().isEmpty()
                && resolved.column(reference).filter(PinNames::isAssumed).isPresent();
    }

    /** A star passes on a guessed name, while a bare column or an alias makes the name certain. */
    private static boolean isAssumed(ResolvedColumn column) {
        ResolvedColumn current = column;
        while (current.expression().isEmpty() && !current.inputs().isEmpty()) {
            current = current.inputs().getFirst();
        }
        return current.kind() == ResolvedColumn.Kind.ASSUMED;
    }

    private boolean isKnownField(FieldSelection selection, Name field) {
        return selection.operand() instanceof Call call
                && harmlessness.isBuiltIn(call)
                && grammar.vocabulary()
                        .functionColumns()
                        .getOrDefault(call.simpleName(), List.of())
                        .contains(field.value());
    }

    /**
     * {@code value.f} calls the function {@code f} if there is no such field, which a bare {@code f} never does. Nor may
     * it reach a column of the query around it, so a level in between has that name twice, which is an error to use.
     */
    private static Expression field(Expression allFields, Name field) {
        SelectItem decoy = new SelectItem(Literal.NULL, field);
        Expression value = from(List.of(SelectItem.of(allFields)), "fields", new ColumnReference(List.of(field)));
        return from(List.of(decoy, decoy), "no_such_field", value);
    }

    private static Subquery from(List<SelectItem> row, String alias, Expression value) {
        DerivedTable source =
                new DerivedTable(false, SqlQuery.of(Select.of(row, List.of(), null)), Alias.of(Name.of(alias)));
        return new Subquery(SqlQuery.of(Select.of(List.of(SelectItem.of(value)), List.of(source), null)));
    }
}
