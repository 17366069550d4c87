package dev.plainquery.learning;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.access.Policy;
import dev.plainquery.catalog.access.TableRule;
import dev.plainquery.events.ExecutionSucceeded;
import dev.plainquery.events.FinalEvent;
import dev.plainquery.events.LessonLearned;
import dev.plainquery.events.QueryEvent;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.Failure;
import dev.plainquery.events.errors.SqlError;
import dev.plainquery.events.errors.SqlErrorKind;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Attempt;
import dev.plainquery.events.query.Author;
import dev.plainquery.events.query.Caller;
import dev.plainquery.events.query.Conversation;
import dev.plainquery.events.query.Draft;
import dev.plainquery.events.query.Intent;
import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Trail;
import dev.plainquery.events.query.Warning;
import dev.plainquery.events.requests.Feedback;
import dev.plainquery.learning.history.History;
import dev.plainquery.learning.knowledge.Curator;
import dev.plainquery.learning.knowledge.Knowledge;
import dev.plainquery.learning.outcomes.FeedbackDesk;
import dev.plainquery.learning.outcomes.Recorder;
import dev.plainquery.learning.revisions.Housekeeping;
import dev.plainquery.learning.revisions.Revisions;
import dev.plainquery.learning.revisions.Vouching;
import dev.plainquery.learning.saved.SavedQuestions;
import dev.plainquery.sql.guard.QueryGuard;
import dev.plainquery.store.Store;
import dev.plainquery.store.connections.Snapshots;
import dev.plainquery.store.lessons.Basis;
import dev.plainquery.store.lessons.Lesson;
import dev.plainquery.store.lessons.LessonList;
import dev.plainquery.store.lessons.LessonReader;
import dev.plainquery.store.lessons.StoredLesson;
import dev.plainquery.testing.Queries;
import dev.plainquery.testing.TestServers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The learning service on a real store, with a new connection to a small shop. */
public final class Workshop {
    public static final Caller ADMINISTRATOR = Caller.LOCAL;
    public static final Caller ANN = new Caller("key:1", "backend", "ann", "seller", "tenant-1");
    public static final Caller BEN = new Caller("key:1", "backend", "ben", "seller", "tenant-1");
    public static final Caller EDITOR = new Caller("key:2", "editor", null, "editor", "tenant-1");
    public static final Caller OTHER_EDITOR = new Caller("key:3", "other editor", null, "editor", "tenant-2");
    public static final String TOTAL = "SELECT sum(eur) FROM sale";
    public static final String COUNT = "SELECT count(*) FROM sale";
    public static final int MOST_LESSONS = 5;

    private static final Store STORE = new Store(TestServers.newDatabase().jdbcUrl());
    private static final LearningSettings SETTINGS = new LearningSettings() {
        @Override
        public Duration auditRetention() {
            return Duration.ofDays(90);
        }

        @Override
        public int mostLessons() {
            return MOST_LESSONS;
        }
    };

    /** The executor's guard, without its database. */
    private static final SqlChecker CHECKER = (snapshot, caller, sql) ->
            QueryGuard.of(snapshot, snapshot.viewFor(caller)).check(sql, false).sql();

    public final UUID id = UUID.randomUUID();
    public final String name = "shop-" + id;
    public final List<LessonLearned> signals = new ArrayList<>();
    public final Snapshots snapshots = new Snapshots(STORE);
    public final LessonReader reader = new LessonReader(STORE);
    private final Revisions revisions = new Revisions(STORE, signals::add);
    public final Recorder recorder = new Recorder(STORE, snapshots, revisions);
    public final FeedbackDesk desk = new FeedbackDesk(snapshots, revisions, recorder, new Vouching(SETTINGS), CHECKER);
    public final Knowledge knowledge = new Knowledge(STORE, revisions, CHECKER, SETTINGS);
    public final History history = new History(STORE, snapshots);
    public final SavedQuestions saved = new SavedQuestions(STORE, snapshots, CHECKER);
    public final Housekeeping housekeeping = new Housekeeping(STORE, revisions, SETTINGS);

    public Workshop() {
        write(
                "INSERT INTO connections (id, name, database_type, default_schema, address, sealed_password, settings, catalog_version)"
                        + " VALUES (?, ?, 'postgres', 'public', '', '', ?, 0)",
                id,
                name,
                Json.write(ConnectionSettings.DEFAULTS));
        define("sale", "id integer", "customer_id integer", "town text", "sold_on date", "eur integer", "units text");
        define("customer", "id integer", "name text", "email text");
        define("payroll", "id integer", "wage integer");
        allow("seller", false, "sale", "customer");
        allow("editor", true, "sale", "customer");
    }

    /** Adds or replaces a table. Each column is its name and its type. */
    public void define(String table, String... columns) {
        List<Column> defined = Stream.of(columns)
                .map(column -> column.split(" ", 2))
                .map(parts -> new Column(
                        parts[0],
                        parts[1],
                        ValueType.valueOf(parts[1].toUpperCase(Locale.ROOT)),
                        true,
                        List.of(),
                        parts[0].endsWith("id") ? SemanticType.IDENTIFIER : SemanticType.OTHER,
                        null,
                        null))
                .toList();
        Table definition = new Table(
                new TableName("public", table),
                Table.Kind.TABLE,
                defined,
                List.of("id"),
                List.of(),
                List.of(),
                null,
                null,
                null);
        write("DELETE FROM catalog_tables WHERE connection_id = ? AND table_name = ?", id, table);
        write(
                "INSERT INTO catalog_tables (connection_id, schema_name, table_name, version, definition)"
                        + " SELECT id, 'public', ?, catalog_version + 1, ? FROM connections WHERE id = ?",
                table,
                Json.write(definition),
                id);
    }

    /** Sets a role's policy: these tables, each with a row filter. */
    public void allow(String role, boolean curates, String... tables) {
        TableRule rule = new TableRule("id = :tenant", List.of(), List.of(), List.of());
        Policy policy = new Policy(Stream.of(tables).collect(Collectors.toMap(table -> table, table -> rule)), curates);
        write("DELETE FROM policies WHERE connection_id = ? AND role = ?", id, role);
        write("INSERT INTO policies (connection_id, role, definition) VALUES (?, ?, ?)", id, role, Json.write(policy));
    }

    public void disconnect() {
        write("DELETE FROM connections WHERE id = ?", id);
    }

    public Snapshot snapshot() {
        return snapshots.current(name, ADMINISTRATOR);
    }

    public Curator curator(Caller caller) {
        return Curator.of(snapshots, name, caller);
    }

    public Query query(Caller caller, String question) {
        return Queries.asking(question, snapshot().stamp(), caller, Queries.DEFAULT_OPTIONS, Conversation.NEW);
    }

    /** A question that the model answered at once. */
    public ExecutionSucceeded answer(Caller caller, String question, String sql) {
        return answer(query(caller, question), Author.MODEL, List.of(), new Attempt(sql, null, List.of(), null));
    }

    public ExecutionSucceeded answer(Query query, Author author, List<Warning> warnings, Attempt... attempts) {
        String sql = attempts[attempts.length - 1].sql();
        return new ExecutionSucceeded(
                query,
                trail(attempts),
                draft(sql, author),
                sql,
                "",
                List.of("sale"),
                query.options().execute() ? "result" : null,
                1,
                warnings);
    }

    public Draft draft(String sql, Author author) {
        return new Draft(
                List.of(sql),
                author,
                false,
                new Draft.Reading(null, null, null, Basis.of(snapshot(), "model")),
                null,
                List.of());
    }

    public static Trail trail(Attempt... attempts) {
        Trail trail = Trail.start(Intent.SQL_QUERY);
        for (Attempt attempt : attempts) {
            trail = trail.withAttempt(attempt);
        }
        return trail;
    }

    public static Attempt failed(String sql, SqlErrorKind kind, String... names) {
        return new Attempt(
                sql,
                SqlError.of(kind, new Failure(ErrorCode.INVALID_SQL, "It failed.", null), List.of(names)),
                List.of(),
                null);
    }

    public void record(QueryEvent... events) {
        recorder.record(List.of(events));
    }

    public FeedbackDesk.Receipt judge(FinalEvent ending, boolean correct, String sql) {
        return desk.take(ending.query().caller(), new Feedback(ending, correct, sql, null));
    }

    public List<StoredLesson> stored(LessonList list) {
        return reader.since(id, 0).saved().stream()
                .filter(lesson -> lesson.list() == list)
                .toList();
    }

    public List<Lesson> lessons(LessonList list) {
        return stored(list).stream().map(StoredLesson::lesson).toList();
    }

    public JsonNode add(Caller caller, String list, Map<String, ?> entry) {
        return knowledge.add(curator(caller), list, Json.MAPPER.valueToTree(entry));
    }

    private void write(String sql, Object... values) {
        STORE.jdbi().useHandle(handle -> {
            handle.execute(sql, values);
            if (!sql.startsWith("DELETE")) {
                handle.execute("UPDATE connections SET catalog_version = catalog_version + 1 WHERE id = ?", id);
            }
        });
    }
}
