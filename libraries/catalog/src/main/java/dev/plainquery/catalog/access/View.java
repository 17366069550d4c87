package dev.plainquery.catalog.access;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.GlossaryEntry;
import dev.plainquery.catalog.TableName;
import dev.plainquery.events.query.Caller;
import java.util.List;
import java.util.Map;

/**
 * A connection as one role sees it. Its catalog lacks what is not listed or is hidden, and holds no statistic drawn
 * from a row or value that the role may not read, so that it can be shown and put into prompts as it is.
 *
 * @param rules the policy's rule for each visible table; a virtual table has that of its base
 */
public record View(
        Catalog catalog,
        List<GlossaryEntry> glossary,
        Map<TableName, TableRule> rules,
        boolean restricted,
        boolean curates) {

    public static View unrestricted(Catalog catalog, List<GlossaryEntry> glossary) {
        return new View(catalog, glossary, Map.of(), false, true);
    }

    public View restrictedBy(Policy policy) {
        return new Restriction(this, policy, null).view();
    }

    /** For one caller: of a virtual table whose rows are filtered, only what that caller's own rows hold. */
    public View restrictedBy(Policy policy, OwnFields own) {
        return new Restriction(this, policy, own).view();
    }

    /** If so, a stored value may be used only after the executor has confirmed it for the caller. */
    public boolean filtersRows(TableName table) {
        TableRule rule = rules.get(table);
        return rule != null && rule.rows() != null;
    }

    /** Whether others in the caller's role may see other rows, and so must not read what this caller writes. */
    public boolean isOneTenants(Caller caller) {
        return caller.attributesReference() != null && rules.values().stream().anyMatch(rule -> rule.rows() != null);
    }

    public boolean masks(TableName table, String column) {
        TableRule rule = rules.get(table);
        return rule != null && rule.masks(column);
    }
}
