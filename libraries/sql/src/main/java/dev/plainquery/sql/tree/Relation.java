package dev.plainquery.sql.tree;

import dev.plainquery.sql.tree.Expression.Call;
import dev.plainquery.sql.tree.Part.Alias;
import dev.plainquery.sql.tree.Part.ColumnDefinition;
import dev.plainquery.sql.tree.Part.Sample;
import dev.plainquery.sql.tree.QueryBody.SqlQuery;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An item of a {@code FROM} clause. */
public sealed interface Relation extends Node {
    @Nullable
    Alias alias();

    /** A table, a view or a common table. */
    record TableReference(
            List<Name> name,
            @Nullable Alias alias,
            boolean only,
            @Nullable Sample sample) implements Relation {
        public static TableReference of(List<Name> name, @Nullable Alias alias) {
            return new TableReference(name, alias, false, null);
        }

        /** What the rest of the query calls it. */
        public Name exposedName() {
            return alias == null ? name.getLast() : alias.name();
        }

        public TableReference withName(List<Name> newName) {
            return new TableReference(newName, alias, only, sample);
        }

        public TableReference withAlias(@Nullable Alias newAlias) {
            return new TableReference(name, newAlias, only, sample);
        }
    }

    record DerivedTable(
            boolean lateral, SqlQuery query, @Nullable Alias alias) implements Relation {}

    /** One function that gives rows, or several side by side as in {@code ROWS FROM}. */
    record FunctionTable(
            boolean lateral,
            List<Call> calls,
            boolean ordinality,
            @Nullable Alias alias,
            List<ColumnDefinition> definitions,
            Placement placement)
            implements Relation {
        /** Where the column definitions are written. */
        public enum Placement {
            AFTER_ALIAS,
            /** As in {@code OPENJSON(...) WITH (...)}. */
            WITH_CLAUSE,
            /** As in {@code JSON_TABLE(... COLUMNS (...))}. */
            COLUMNS_CLAUSE
        }
    }

    /**
     * @param usingAlias names the merged columns, as in {@code USING (id) AS merged}
     * @param alias names the whole join and hides the names inside it
     */
    record Join(
            Kind kind,
            Relation left,
            Relation right,
            boolean natural,
            @Nullable Expression on,
            List<Name> using,
            @Nullable Name usingAlias,
            @Nullable Alias alias)
            implements Relation {
        public enum Kind {
            INNER,
            LEFT,
            RIGHT,
            FULL,
            CROSS,
            CROSS_APPLY,
            OUTER_APPLY;

            /** Whether a row of the left side stays when nothing on the right matches it. */
            public boolean keepsLeft() {
                return this == LEFT || this == FULL || this == OUTER_APPLY;
            }

            public boolean keepsRight() {
                return this == RIGHT || this == FULL;
            }

            public boolean isApply() {
                return this == CROSS_APPLY || this == OUTER_APPLY;
            }
        }

        public static Join of(Kind kind, Relation left, Relation right, @Nullable Expression on) {
            return new Join(kind, left, right, false, on, List.of(), null, null);
        }
    }
}
