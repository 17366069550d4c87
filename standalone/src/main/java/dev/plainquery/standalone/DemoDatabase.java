package dev.plainquery.standalone;

import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.embedded.EmbeddedPostgres;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Map;

/** The demo shop, and a login that can only read it. */
final class DemoDatabase {
    static final String NAME = "demo";
    static final String LOGIN = "plainquery_demo";

    private DemoDatabase() {}

    /** Generates the shop afresh on each new day, so that its orders run up to today. Returns how to reach it. */
    static Map<String, String> prepare(EmbeddedPostgres postgres, String password) throws SQLException {
        postgres.ensureDatabase(NAME);
        try (Connection connection = postgres.connect(NAME);
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            statement.execute("SET TIME ZONE 'UTC'");
            if (!statement
                    .executeQuery("SELECT FROM pg_roles WHERE rolname = '" + LOGIN + "'")
                    .next()) {
                statement.execute("CREATE ROLE " + LOGIN + " LOGIN PASSWORD " + statement.enquoteLiteral(password));
            }
            if (!statement
                    .executeQuery("SELECT WHERE obj_description('public'::regnamespace) = current_date::text")
                    .next()) {
                statement.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
                statement.execute(DataFiles.text(DemoDatabase.class, "demo-shop.sql"));
                statement.execute("""
                        GRANT CONNECT ON DATABASE %1$s TO %2$s;
                        GRANT USAGE ON SCHEMA public TO %2$s;
                        GRANT SELECT ON ALL TABLES IN SCHEMA public TO %2$s;
                        COMMENT ON SCHEMA public IS '%3$s'
                        """.formatted(NAME, LOGIN, LocalDate.now(ZoneOffset.UTC)));
            }
            connection.commit();
        }
        return Map.of("plainquery.demo.port", String.valueOf(postgres.port()), "plainquery.demo.password", password);
    }
}
