package dev.plainquery.executor.documents;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.VirtualSource.Spelling;
import dev.plainquery.catalog.words.Words;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What someone has said about a JSON field. Whatever is left out is taken from a weaker mapping, or inferred.
 *
 * @param table the label of the real table; null for any
 * @param kind the kind of document; null for any
 * @param field the field's key, or its path such as {@code line_items[].amount}
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record FieldMapping(
        @Nullable String table,
        @Nullable String kind,
        @Nullable String field,
        @Nullable Level level,
        @Nullable DataType dataType,
        @Nullable SemanticType semanticType,
        @Nullable Aggregation aggregation,
        @Nullable Spelling spelling,
        @Nullable String description) {
    public enum Level {
        DOCUMENT,
        ITEM;

        static Level at(int depth) {
            return depth == 0 ? DOCUMENT : ITEM;
        }
    }

    public enum DataType {
        TEXT,
        NUMBER,
        DATE,
        BOOLEAN;

        static DataType of(ValueType type) {
            return type.isNumber() ? NUMBER : type.hasDate() ? DATE : type == ValueType.BOOLEAN ? BOOLEAN : TEXT;
        }
    }

    public enum Aggregation {
        SUM,
        GROUP_BY,
        NONE;

        static Aggregation of(SemanticType type) {
            return switch (type) {
                case AMOUNT -> SUM;
                case IDENTIFIER, ENTITY, CATEGORY, DATE, FLAG -> GROUP_BY;
                case NUMBER, TEXT, SENSITIVE, OTHER -> NONE;
            };
        }
    }

    /** @param kinds the spellings of the documents' kind; none where the table is not parted by kind */
    boolean concerns(String tableLabel, List<String> kinds) {
        return (table == null || table.equals(tableLabel))
                && (kind == null
                        || kinds.isEmpty()
                        || kinds.stream().map(Words::stems).anyMatch(Words.stems(kind)::equals));
    }

    boolean spellingFits(DataType type) {
        return switch (spelling) {
            case null -> true;
            case UNDECIDED -> type == DataType.NUMBER || type == DataType.DATE;
            case DECIMAL_POINT, DECIMAL_COMMA -> type == DataType.NUMBER;
            case DAY_FIRST, MONTH_FIRST, DAY_FIRST_ASSUMED, MONTH_FIRST_ASSUMED -> type == DataType.DATE;
        };
    }

    /** Whether it names the field with this whole path: by all of the path, or by its end. */
    boolean names(String path, int depth) {
        String wanted = "." + comparable(Objects.toString(field, ""));
        return (level == null || level == Level.at(depth)) && ("." + comparable(path)).endsWith(wanted);
    }

    private static String comparable(String path) {
        return Keys.normalised(path.replace("[]", ""));
    }
}
