package dev.plainquery.intent;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.ColumnProfile;
import dev.plainquery.catalog.GlossaryEntry;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.access.Policy;
import dev.plainquery.catalog.access.TableRule;
import dev.plainquery.catalog.access.View;
import dev.plainquery.events.query.ConnectionStamp;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** A garden centre's catalog. */
public final class Gardens {

    public static final ConnectionStamp CONNECTION = new ConnectionStamp(UUID.randomUUID(), "garden", 1, 0);
    public static final Set<String> STORED = Set.of("Imogen", "Thistlewood", "Fernhill Nurseries");

    public static final View VIEW = View.unrestricted(
            new Catalog(
                    "public",
                    List.of(
                            table(
                                    "plants",
                                    column("name", "Lavandula"),
                                    column("plant_code"),
                                    column("height"),
                                    column("hardiness"),
                                    column("price"),
                                    column("life", "annual", "perennial"),
                                    column("thirst").withDescription("How often it needs watering")),
                            table("growers", column("name"), column("city", "Leeds"), column("country", "Portugal")),
                            table("orders", column("buyer"), column("placed_on"), column("margin_secret")))),
            List.of(new GlossaryEntry("1", "takings", "Money received, before refunds", List.of("gross"), null, null)));

    private Gardens() {}

    public static Table table(String name, Column... columns) {
        return new Table(
                new TableName("public", name),
                Table.Kind.TABLE,
                List.of(columns),
                List.of(),
                List.of(),
                List.of(),
                null,
                null,
                null);
    }

    public static Column column(String name, String... values) {
        ColumnProfile profile = new ColumnProfile(1, 0, null, null, List.of(values), ColumnProfile.Coverage.SOME);
        return new Column(name, "text", ValueType.TEXT, true, List.of(), SemanticType.CATEGORY, null, profile);
    }

    /** As a role that may read the plants alone sees it. */
    public static View plantsOnly() {
        return VIEW.restrictedBy(
                new Policy(Map.of("plants", new TableRule(null, List.of(), List.of(), List.of())), false));
    }
}
