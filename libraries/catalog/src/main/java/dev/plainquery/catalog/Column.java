package dev.plainquery.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * @param databaseType the type as the database spells it
 * @param description what people wrote about it, else the database's comment
 * @param profile null until profiled, and in a view that may not see every value
 */
public record Column(
        String name,
        String databaseType,
        ValueType type,
        boolean nullable,
        List<String> enumLabels,
        SemanticType semanticType,
        @Nullable String description,
        @Nullable ColumnProfile profile) {

    public Column withDescription(@Nullable String newDescription) {
        return new Column(name, databaseType, type, nullable, enumLabels, semanticType, newDescription, profile);
    }

    public Column withProfile(SemanticType newSemanticType, @Nullable ColumnProfile newProfile) {
        return new Column(name, databaseType, type, nullable, enumLabels, newSemanticType, description, newProfile);
    }
}
