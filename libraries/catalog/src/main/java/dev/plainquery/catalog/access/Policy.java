package dev.plainquery.catalog.access;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.TableName;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a role may see of a connection: nothing but what is listed.
 *
 * @param tables by table label, or {@code schema.*} for a whole schema
 * @param curates whether the role may edit the connection's knowledge
 */
public record Policy(Map<String, TableRule> tables, boolean curates) {
    public static final Policy NOTHING = new Policy(Map.of(), false);

    /** A table's own rule outranks its schema's. */
    public Optional<TableRule> ruleFor(TableName table, Catalog catalog) {
        return Stream.of(catalog.label(table), table.schema() + "." + table.name(), table.schema() + ".*")
                .map(tables::get)
                .filter(Objects::nonNull)
                .findFirst();
    }
}
