package dev.plainquery.sqlgen.lessons;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.catalog.GlossaryEntry;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.access.Policy;
import dev.plainquery.catalog.access.TableRule;
import dev.plainquery.catalog.access.View;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.events.IntentClassified;
import dev.plainquery.events.QueryEvent;
import dev.plainquery.events.query.Caller;
import dev.plainquery.events.query.ConnectionStamp;
import dev.plainquery.events.query.Conversation;
import dev.plainquery.events.query.Intent;
import dev.plainquery.events.query.Options;
import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Trail;
import dev.plainquery.sqlgen.Schemas;
import dev.plainquery.sqlgen.values.ValueMatch;
import dev.plainquery.store.lessons.Audience;
import dev.plainquery.store.lessons.Basis;
import dev.plainquery.store.lessons.Lesson;
import dev.plainquery.store.lessons.LessonSource;
import dev.plainquery.store.lessons.Needs;
import dev.plainquery.store.lessons.ProblemKind;
import dev.plainquery.store.lessons.Reuse;
import dev.plainquery.store.lessons.Standing;
import dev.plainquery.store.lessons.StoredLesson;
import dev.plainquery.testing.Queries;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A small shop, some callers, and lessons that are kept in memory. */
final class Classroom implements LessonSource {
    static final String MODEL = "some-model";
    static final String TOTAL = "SELECT sum(eur) FROM sale";
    static final Caller ADMINISTRATOR = Caller.LOCAL;
    static final Caller ANN = new Caller("key:1", "backend", "ann", "seller", "tenant-1");
    static final Caller BEN = new Caller("key:1", "backend", "ben", "seller", "tenant-1");
    static final Caller OTHER_TENANT = new Caller("key:1", "backend", "ann", "seller", "tenant-2");
    static final Catalog SHOP = Schemas.changing(
            Schemas.catalog(
                    "sale: id, town, eur integer", "customer: id, name, email, risk", "payroll: id, wage integer"),
            "customer",
            "email",
            column -> column.withProfile(SemanticType.SENSITIVE, null));
    static final Policy SELLER = new Policy(
            Map.of(
                    "sale", new TableRule("tenant = :tenant", List.of(), List.of(), List.of()),
                    "customer",
                            new TableRule(null, List.of("risk"), List.of(), List.of("id", "name", "email", "risk"))),
            false);

    private static final Map<String, String> COLUMN_OF_VALUE =
            Map.of("Oslo", "town", "Riga", "town", "L'Aquila", "town", "AB", "town", "ab", "town", "Alder", "name");

    final Lessons lessons = new Lessons(this);
    Catalog catalog = SHOP;
    Policy policy = SELLER;
    ConnectionSettings settings = ConnectionSettings.DEFAULTS;
    List<GlossaryEntry> glossary = List.of();

    private final UUID connectionId = UUID.randomUUID();
    private final List<StoredLesson> taught = new ArrayList<>();

    @Override
    public Changes since(UUID connection, long revision) {
        return new Changes(
                taught.size(),
                taught.size(),
                false,
                List.copyOf(taught.subList((int) revision, taught.size())),
                List.of());
    }

    Snapshot snapshot() {
        ConnectionStamp stamp = new ConnectionStamp(connectionId, "shop", 1, taught.size());
        return new Snapshot(stamp, "postgres", settings, catalog, Map.of("seller", policy), glossary);
    }

    Lesson.Solution solution(String question, String sql, String... towns) {
        List<Reuse.Slot> slots = Stream.of(towns)
                .map(town -> new Reuse.Slot(Schemas.name("sale"), "town", town))
                .toList();
        return new Lesson.Solution(
                question,
                "",
                sql,
                ProblemKind.TOTAL,
                new Reuse(Basis.of(snapshot(), MODEL), null, slots, List.of(), null));
    }

    void teach(Caller teacher, Standing standing, Lesson lesson) {
        teach(teacher, standing, lesson, Instant.now());
    }

    /** The lesson needs every table and column whose name it holds. */
    void teach(Caller teacher, Standing standing, Lesson lesson, Instant when) {
        View view = snapshot().viewFor(teacher);
        List<String> words =
                Words.split(lesson instanceof Lesson.Solution solution ? solution.sqlQuery() : lesson.toString());
        Map<TableName, List<String>> columns = view.catalog().tables().stream()
                .filter(table -> words.contains(table.name().name()))
                .collect(Collectors.toMap(Table::name, table -> words));
        Audience audience =
                standing == Standing.VERIFIED ? Audience.sharedWith(teacher) : Audience.taughtBy(teacher, view);
        taught.add(StoredLesson.of(lesson, audience, standing, Needs.of(view, columns), when));
    }

    Query query(Caller caller, String question) {
        return query(caller, question, Queries.DEFAULT_OPTIONS, Conversation.NEW);
    }

    Query query(Caller caller, String question, Options options, Conversation conversation) {
        return Queries.asking(question, snapshot().stamp(), caller, options, conversation);
    }

    Optional<String> recall(Caller caller, String question) {
        return recall(new IntentClassified(query(caller, question), Trail.start(Intent.SQL_QUERY)), null, MODEL);
    }

    Optional<String> recall(QueryEvent step, String meaning, String model) {
        return lessons.recall(step, snapshot(), meaning, model, Classroom::valuesIn)
                .map(draft -> draft.candidates().getFirst());
    }

    Advice advice(Caller caller, String question) {
        return lessons.forQuestion(query(caller, question), snapshot());
    }

    private static List<ValueMatch> valuesIn(String text) {
        return COLUMN_OF_VALUE.entrySet().stream()
                .filter(value -> Words.fold(text).contains(Words.fold(value.getKey())))
                .map(value -> new ValueMatch(
                        Schemas.name(value.getValue().equals("town") ? "sale" : "customer"),
                        value.getValue(),
                        value.getKey(),
                        text,
                        ValueMatch.Closeness.EXACT,
                        1))
                .toList();
    }
}
