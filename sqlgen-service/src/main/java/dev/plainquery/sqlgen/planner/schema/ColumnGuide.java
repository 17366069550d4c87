package dev.plainquery.sqlgen.planner.schema;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.ColumnProfile;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.sqlgen.planner.english.Unit;
import dev.plainquery.sqlgen.planner.english.WordClass;
import dev.plainquery.sqlgen.planner.plan.Condition;
import dev.plainquery.sqlgen.planner.plan.Condition.Compare;
import dev.plainquery.sqlgen.planner.plan.Condition.Holds;
import dev.plainquery.sqlgen.planner.plan.Condition.OneOf;
import dev.plainquery.sqlgen.planner.plan.Expression.Constant;
import dev.plainquery.sqlgen.planner.plan.Expression.Field;
import dev.plainquery.sqlgen.planner.plan.Operator;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A column, as questions speak of it.
 *
 * @param names its own name first
 * @param words its name as it would be said
 */
public record ColumnGuide(Field field, Column column, List<Name> names, String words, Use use) {
    private static final Set<String> YES = Set.of("t", "y", "yes", "true", "1");
    private static final Set<String> NO = Set.of("f", "n", "no", "false", "0");

    /** What a question can do with it. */
    public enum Use {
        KEY,
        NUMBER,
        DATE,
        YEAR,
        FLAG,
        TEXT,
        /** It can be shown, but not compared or grouped by. */
        OPAQUE
    }

    static Use use(Column column, Name name, boolean key) {
        List<Name.Part> parts = name.parts();
        if (column.type().hasDate()) {
            return Use.DATE;
        }
        if (column.type() == ValueType.BOOLEAN || storedYes(column, name).isPresent()) {
            return Use.FLAG;
        }
        if (column.type().isNumber()) {
            if (name.says(WordClass.YEAR)
                    && !name.says(WordClass.LEVEL)
                    && !name.joined().contains("years")) {
                return Use.YEAR;
            }
            boolean identifier =
                    !parts.isEmpty() && WordClass.IDENTIFIER.has(parts.getLast().word());
            boolean numbering = name.ownWords().equals(List.of("number"))
                    && parts.size() > 1
                    && parts.getFirst().borrowed();
            return key || identifier || numbering ? Use.KEY : Use.NUMBER;
        }
        return switch (column.type()) {
            case JSON, ARRAY, BINARY, OTHER -> Use.OPAQUE;
            default -> Use.TEXT;
        };
    }

    public Name name() {
        return names.getFirst();
    }

    public boolean says(WordClass wordClass) {
        return name().says(wordClass);
    }

    /** Whether a profile of all its values found no two alike. */
    public boolean isSurelyUnique() {
        ColumnProfile profile = column.profile();
        return profile != null && profile.distinctShare() >= 1 && profile.coverage() == ColumnProfile.Coverage.ALL;
    }

    public boolean mayBeMissing() {
        ColumnProfile profile = column.profile();
        return profile == null ? column.nullable() : profile.nullShare() > 0;
    }

    public boolean isTime() {
        return use == Use.DATE || use == Use.YEAR;
    }

    /** Whether its values can be added up. */
    public boolean isAdditive() {
        return use == Use.NUMBER
                && (says(WordClass.COUNT)
                        || name().ownWords().contains("total")
                        || !(says(WordClass.LEVEL) || says(WordClass.PRICE) || says(WordClass.RATING)));
    }

    public Optional<Unit> unit() {
        return name().parts().stream()
                .flatMap(part -> Unit.named(part.word()).stream())
                .findFirst()
                .or(() -> says(WordClass.AGE) ? Unit.named("year") : Optional.empty());
    }

    public boolean isInCents() {
        return unit().equals(Unit.named("cent"));
    }

    /** For a flag, the condition that it is set. */
    public Condition isSet() {
        return storedYes(column, name())
                .<Condition>map(yes -> column.type().isNumber()
                        ? new Compare(field, Operator.EQUAL, new Constant(field.table(), BigDecimal.ONE))
                        : new OneOf(field, List.of(yes)))
                .orElseGet(() -> new Holds(field));
    }

    /** How a column that is a flag in all but type says yes. */
    private static Optional<String> storedYes(Column column, Name name) {
        ColumnProfile profile = column.profile();
        if (profile == null || column.type() == ValueType.BOOLEAN) {
            return Optional.empty();
        }
        List<String> values = column.type().isNumber()
                ? Stream.of(profile.minimum(), profile.maximum())
                        .filter(Objects::nonNull)
                        .toList()
                : profile.commonValues();
        boolean flagLike = name.says(WordClass.FLAG)
                || column.semanticType() == SemanticType.FLAG
                || column.type().isTextual();
        return flagLike && values.stream().map(Words::fold).allMatch(value -> YES.contains(value) || NO.contains(value))
                ? values.stream()
                        .filter(value -> YES.contains(Words.fold(value)))
                        .findFirst()
                : Optional.empty();
    }
}
