package dev.plainquery.testing;

import dev.plainquery.catalog.access.Policy;
import dev.plainquery.catalog.access.TableRule;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;

/** A small database of three tenants, a policy for one asker, and how to make a copy of what that asker may see. */
public final class TenantScenario {
    public static final String ATTRIBUTES = "{\"tenant\": 1, \"tenants\": [1, 3]}";

    public static final Policy POLICY = new Policy(
            Map.of(
                    "customer",
                    new TableRule(
                            "tenant IN (:tenants)",
                            List.of("risk"),
                            List.of("email"),
                            List.of("id", "tenant", "name", "email", "risk", "score")),
                    "orders",
                    new TableRule("tenant = :tenant OR eur IS NULL", List.of(), List.of(), List.of()),
                    "item",
                    new TableRule(
                            "EXISTS (SELECT 1 FROM orders WHERE orders.id = order_id AND tenant = :tenant)",
                            List.of(),
                            List.of(),
                            List.of()),
                    "product",
                    new TableRule(null, List.of(), List.of(), List.of())),
            false);

    /** Turns the database into one that holds only what the policy permits. */
    public static final String PERMITTED_ONLY = """
            DELETE FROM item WHERE NOT EXISTS (SELECT 1 FROM orders WHERE orders.id = order_id AND tenant = 1);
            DELETE FROM orders WHERE tenant <> 1 AND eur IS NOT NULL;
            DELETE FROM customer WHERE tenant = 2;
            UPDATE customer SET email = NULL;
            ALTER TABLE customer DROP COLUMN risk;
            """;

    private TenantScenario() {}

    /** In SQL that every database takes. Only other tenants' order codes are not numbers, so a leak can also be an error. */
    public static String script() {
        Random random = new Random(1);
        StringBuilder script = new StringBuilder("""
                CREATE TABLE customer (id int PRIMARY KEY, tenant int, name varchar(20), email varchar(40), risk int, score int);
                CREATE TABLE orders (id int PRIMARY KEY, tenant int, customer_id int, code varchar(20), eur int);
                CREATE TABLE item (id int PRIMARY KEY, order_id int, product_id int, quantity int);
                CREATE TABLE product (id int PRIMARY KEY, name varchar(20), price int);
                """);
        Supplier<String> small = () -> random.nextInt(6) == 0 ? "NULL" : String.valueOf(1 + random.nextInt(9));
        for (int id = 1; id <= 12; id++) {
            int tenant = 1 + id % 3;
            String eur = small.get();
            String code = tenant == 1 || eur.equals("NULL") ? String.valueOf(id % 5) : "secret";
            script.append("INSERT INTO customer VALUES (%d, %d, 'n%d', 'e%d', %d, %s);\n"
                            .formatted(id, tenant, id % 4, id, id, small.get()))
                    .append("INSERT INTO orders VALUES (%d, %d, %s, '%s', %s);\n"
                            .formatted(id, tenant, small.get(), code, eur))
                    .append("INSERT INTO item VALUES (%d, %s, %s, %s);\n"
                            .formatted(id, small.get(), small.get(), small.get()));
            if (id <= 5) {
                script.append("INSERT INTO product VALUES (%d, 'n%d', %s);\n".formatted(id, id % 3, small.get()));
            }
        }
        return script.toString();
    }
}
