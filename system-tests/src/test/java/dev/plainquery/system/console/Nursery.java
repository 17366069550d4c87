package dev.plainquery.system.console;

import dev.plainquery.system.SharedProduct;
import dev.plainquery.testing.TestDatabase;
import dev.plainquery.testing.TestServers;

/** A small database for the console to show. */
final class Nursery {
    static final String BY_KIND = "SELECT kind, sum(stock) AS stock FROM plants GROUP BY kind ORDER BY kind";

    private Nursery() {}

    static TestDatabase create() {
        return TestServers.newDatabase("""
                CREATE TABLE plants (id int PRIMARY KEY, name text, kind text, stock int);
                INSERT INTO plants VALUES (1, 'Oak', 'tree', 1200), (2, 'Elm', 'tree', 34), (3, 'Mint', 'herb', 7)
                """);
    }

    /** Returns the connection's name. */
    static String connect() {
        return SharedProduct.withModel().api().connect(create().connectRequest());
    }
}
