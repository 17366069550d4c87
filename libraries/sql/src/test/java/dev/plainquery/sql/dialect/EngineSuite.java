package dev.plainquery.sql.dialect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Relationship;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.events.errors.SqlErrorKind;
import dev.plainquery.events.json.Json;
import dev.plainquery.sql.dialect.engine.Address;
import dev.plainquery.sql.dialect.engine.DatabaseError;
import dev.plainquery.sql.dialect.engine.ResultColumn;
import dev.plainquery.sql.dialect.engine.RowSink;
import dev.plainquery.sql.dialect.engine.Run;
import dev.plainquery.sql.dialect.engine.Session;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.TimeZone;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;

/**
 * What every engine must do, on a real server. A dialect extends this class, and puts beside it an
 * {@code engine.toml} with its own spelling of the tables, values, errors and writes.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class EngineSuite {
    protected static final long BUFFER_BYTES = 1_000_000;
    private static final Duration AMPLE = Duration.ofSeconds(60);

    private JsonNode cases;
    private Server server;
    private String schema;
    protected Session session;

    /** A database, and a login to it that may do anything. */
    public record Server(Address address, String password) {}

    protected abstract Engine engine();

    protected abstract Server newDatabase(String script);

    @BeforeAll
    void createDatabase() throws IOException {
        cases = new TomlMapper().readTree(DataFiles.text(getClass(), "engine.toml"));
        server = newDatabase(cases.get("setup").asText());
    }

    @BeforeEach
    void signIn() throws SQLException {
        session = engine().open(server.address(), server.password(), BUFFER_BYTES);
        schema = session.login().defaultSchema();
    }

    @AfterEach
    void signOut() {
        session.close();
    }

    @Test
    void namesTheCauseOfAFailedSignIn() throws IOException {
        Address good = server.address();
        assertThat(signInFailure(good, "not the password")).contains("password");
        assertThat(signInFailure(at(good.port(), "no_such_database"), server.password()))
                .contains("no_such_database");
        int closedPort;
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            closedPort = socket.getLocalPort();
        }
        assertThat(signInFailure(at(closedPort, good.database()), server.password()))
                .contains("refused", String.valueOf(closedPort));
    }

    @Test
    void aDatabaseNameCannotSetDriverProperties() {
        String name = server.address().database() + "?a=b;c=d";
        assertThat(signInFailure(at(server.address().port(), name), server.password()))
                .contains(name);
    }

    @Test
    void knowsThatTheLoginCanWrite() throws SQLException {
        assertThat(session.login().canWrite()).isTrue();
        assertThat(session.holdsTable("parcel")).isTrue();
        assertThat(session.holdsTable("par_el")).isFalse();
    }

    @Test
    void readsColumnsKeysAndComments() throws SQLException {
        Catalog catalog = new Catalog(schema, session.describe(session.relations()));
        Table parcel = catalog.labelled("parcel").orElseThrow();

        assertThat(parcel.description()).isEqualTo("What is shipped");
        assertThat(parcel.columns()).extracting(Column::name).containsExactly("id", "Label Text", "kg", "aisle", "bay");
        assertThat(parcel.columns())
                .extracting(Column::type)
                .containsExactly(
                        ValueType.INTEGER, ValueType.TEXT, ValueType.DECIMAL, ValueType.INTEGER, ValueType.INTEGER);
        assertThat(parcel.columns()).extracting(Column::nullable).containsExactly(false, false, true, true, true);
        assertThat(parcel.column("kg").orElseThrow().description()).isEqualTo("Gross weight");
        assertThat(parcel.primaryKey()).containsExactly("id");
        assertThat(parcel.uniqueKeys()).containsExactly(List.of("Label Text"));
        assertThat(parcel.foreignKeys())
                .containsExactly(new Relationship(
                        parcel.name(),
                        List.of("bay", "aisle"),
                        new TableName(schema, "shelf"),
                        List.of("bay", "aisle"),
                        true));
        assertThat(catalog.labelled("shelf").orElseThrow().primaryKey()).containsExactly("bay", "aisle");
        assertThat(catalog.labelled("heavy_parcel").orElseThrow().kind()).isEqualTo(Table.Kind.VIEW);
        assertThat(session.describe(List.of(new TableName(schema, "absent")))).isEmpty();
    }

    @Test
    void samplesWithLongTextsCut() throws SQLException {
        Table parcel =
                session.describe(List.of(new TableName(schema, "parcel"))).getFirst();
        String sample = engine().sample(parcel, parcel.columns().subList(1, 2), 2, 3);

        assertThat(rows("SELECT * FROM (" + sample + ") sampled")).isEqualTo("[[\"box\"],[\"box\"]]");
    }

    @Test
    void stopsAtTheRowLimitAndKeepsTheOrder() throws SQLException {
        for (boolean streamed : List.of(false, true)) {
            assertThat(read(run("SELECT id FROM parcel ORDER BY id DESC", 2, AMPLE, streamed)))
                    .isEqualTo("[[3],[2]]");
        }
    }

    @Test
    void makesColumnNamesUnique() throws SQLException {
        Collected result = new Collected();
        session.read(run("SELECT id AS name, kg AS name, bay AS name_2 FROM parcel", 1, AMPLE, false), result);

        assertThat(result.columns).extracting(ResultColumn::name).containsExactly("name", "name_3", "name_2");
    }

    @TestFactory
    Stream<DynamicTest> valuesArriveUnalteredInAnyZone() {
        return cases.get("values")
                .valueStream()
                .map(value -> dynamicTest(value.get(0).asText(), () -> {
                    TimeZone original = TimeZone.getDefault();
                    TimeZone.setDefault(TimeZone.getTimeZone("Pacific/Auckland"));
                    try {
                        for (String zone : List.of("UTC", "Asia/Kolkata", "-03:30")) {
                            Run run = new Run(
                                    "SELECT " + value.get(0).asText(), schema, ZoneId.of(zone), 1, AMPLE, AMPLE, false);
                            assertThat(read(run)).isEqualTo("[[" + value.get(1).asText() + "]]");
                        }
                    } finally {
                        TimeZone.setDefault(original);
                    }
                }));
    }

    @TestFactory
    Stream<DynamicTest> classifiesErrorsAndCarriesOn() {
        return cases.get("error")
                .valueStream()
                .map(expected -> dynamicTest(expected.get("sql").asText(), () -> {
                    DatabaseError error = errorOf(run(expected.get("sql").asText(), 10, AMPLE, false));

                    assertThat(error.kind())
                            .isEqualTo(SqlErrorKind.valueOf(expected.get("kind").asText()));
                    assertThat(error.names())
                            .isEqualTo(expected.path("names")
                                    .valueStream()
                                    .map(JsonNode::asText)
                                    .toList());
                    assertThat(error.mayQuoteData())
                            .isEqualTo(expected.path("quotes_data").asBoolean());
                    assertThat(rows("SELECT 1 AS one")).isEqualTo("[[1]]");
                }));
    }

    /** No parser stands in front here: each text goes to the session as it is. */
    @TestFactory
    Stream<DynamicTest> noWriteLasts() {
        return cases.get("writes")
                .valueStream()
                .map(write -> dynamicTest(write.asText(), () -> {
                    String state = cases.get("state").asText();
                    String before = rows(state);
                    for (boolean streamed : List.of(false, true)) {
                        try {
                            read(run(write.asText(), 10, AMPLE, streamed));
                        } catch (SQLException refused) {
                            assertThat(engine().classify(refused).kind()).isNotEqualTo(SqlErrorKind.UNREACHABLE);
                        }
                        assertThat(rows(state)).isEqualTo(before);
                    }
                }));
    }

    @Test
    void analysesWithoutRunning() throws SQLException {
        assertThat(session.analyse(run(cases.get("endless").asText(), 0, AMPLE, false)))
                .isPositive();
        assertThatThrownBy(() -> session.analyse(run("SELECT absent FROM parcel", 0, AMPLE, false)))
                .isInstanceOf(SQLException.class);
    }

    @Test
    void stopsAtTheTimeLimit() {
        assertThat(errorOf(run(cases.get("endless").asText(), 1, Duration.ofMillis(100), false))
                        .kind())
                .isEqualTo(SqlErrorKind.TIMEOUT);
    }

    @Test
    void cancelsARunningStatement() {
        var error = CompletableFuture.supplyAsync(
                () -> errorOf(run(cases.get("endless").asText(), 1, Duration.ofMinutes(5), false)),
                Thread::startVirtualThread);
        await().atMost(AMPLE).until(() -> {
            session.cancel();
            return error.isDone();
        });

        assertThat(error.join().kind()).isEqualTo(SqlErrorKind.TIMEOUT);
    }

    @Test
    void streamsMoreThanItCouldHold() throws SQLException {
        Collected result = new Collected();
        session.read(run(cases.get("bulky").asText(), 100, AMPLE, true), result);

        assertThat(result.rows).hasSize(100);
        assertThat(result.rows.getLast().getFirst().asText().length() * 100L).isGreaterThan(BUFFER_BYTES);
    }

    protected String rows(String sql) throws SQLException {
        return read(run(sql, 100, AMPLE, false));
    }

    protected String read(Run run) throws SQLException {
        Collected result = new Collected();
        session.read(run, result);
        return Json.write(result.rows);
    }

    protected Run run(String sql, long mostRows, Duration timeLimit, boolean streamed) {
        return new Run(sql, schema, ZoneOffset.UTC, mostRows, timeLimit, timeLimit, streamed);
    }

    private DatabaseError errorOf(Run run) {
        return engine().classify(catchThrowableOfType(SQLException.class, () -> read(run)));
    }

    private Address at(Integer port, String database) {
        Address good = server.address();
        return new Address(good.host(), port, null, database, good.user(), List.of(), good.tls(), good.authority());
    }

    private String signInFailure(Address address, String password) {
        SQLException refused =
                catchThrowableOfType(SQLException.class, () -> engine().open(address, password, BUFFER_BYTES));
        return engine().signInFailure(refused, address).message();
    }

    private static final class Collected implements RowSink {
        final List<List<JsonNode>> rows = new ArrayList<>();
        List<ResultColumn> columns;

        @Override
        public void begin(List<ResultColumn> resultColumns) {
            columns = resultColumns;
        }

        @Override
        public boolean accept(List<JsonNode> row) {
            return rows.add(row);
        }
    }
}
