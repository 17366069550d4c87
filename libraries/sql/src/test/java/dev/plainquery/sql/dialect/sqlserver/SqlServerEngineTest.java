package dev.plainquery.sql.dialect.sqlserver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plainquery.sql.OpenDatabase;
import dev.plainquery.sql.dialect.Engine;
import dev.plainquery.sql.dialect.EngineSuite;
import dev.plainquery.sql.dialect.engine.Session;
import dev.plainquery.testing.OtherDatabase;
import dev.plainquery.testing.SqlServerTestServer;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class SqlServerEngineTest extends EngineSuite {
    private OtherDatabase database;

    @Override
    protected Engine engine() {
        return new SqlServerEngine();
    }

    @Override
    protected Server newDatabase(String script) {
        database = SqlServerTestServer.newDatabase(script);
        return new Server(OpenDatabase.address(database, database.user()), database.password());
    }

    @Test
    void theSuggestedLoginSeesTheSameCatalogAndCannotWrite() throws SQLException {
        String user = "reader_" + database.name();
        String password = "A1@b:c/{d}#e%f;g&h";
        database.run(String.join("\n", engine().readOnlyLogin(database.name(), List.of("dbo")))
                .replace("plainquery_reader", user)
                .replace("choose a password", password));
        try (Session reader = engine().open(OpenDatabase.address(database, user), password, BUFFER_BYTES)) {
            assertThat(reader.login().canWrite()).isFalse();
            assertThat(reader.describe(reader.relations())).isEqualTo(session.describe(session.relations()));
            assertThat(reader.analyse(run("SELECT id FROM parcel", 0, Duration.ofMinutes(1), false)))
                    .isPositive();
        }
    }
}
