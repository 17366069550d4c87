package dev.plainquery.benchmarks;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.access.Policy;
import dev.plainquery.catalog.access.TableRule;
import dev.plainquery.catalog.access.View;
import dev.plainquery.events.IntentClassified;
import dev.plainquery.events.query.Caller;
import dev.plainquery.events.query.ConnectionStamp;
import dev.plainquery.events.query.Conversation;
import dev.plainquery.events.query.Intent;
import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Trail;
import dev.plainquery.sqlgen.lessons.Advice;
import dev.plainquery.sqlgen.lessons.Lessons;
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
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How long sqlgen takes to look a question up in memory and to choose its lessons, among 100,000. Questions are made
 * of 2,000 words, a few of which are in most of them, and come from an administrator and from 100 tenants.
 */
public final class LessonSearch {
    private static final int LESSONS = 100_000;
    private static final int QUESTIONS = 1_000;
    private static final int WORDS = 2_000;
    private static final int TENANTS = 100;
    private static final TableName SALE = new TableName("public", "sale");

    private final Random random = new Random(1);
    private final Snapshot snapshot = snapshot();

    private LessonSearch() {}

    public static void main(String[] arguments) {
        new LessonSearch().run();
    }

    private void run() {
        List<StoredLesson> all =
                IntStream.range(0, LESSONS).mapToObj(this::lesson).toList();
        Lessons lessons = new Lessons((connection, revision) ->
                new LessonSource.Changes(1, 1, false, revision == 0 ? all : List.of(), List.of()));
        long start = System.nanoTime();
        lessons.forQuestion(query(Caller.LOCAL, question()), snapshot);
        System.out.printf("%,d lessons indexed in %.1f s%n", LESSONS, Timings.secondsSince(start));

        measure(lessons, all, "warming up", false);
        measure(lessons, all, "an administrator", false);
        measure(lessons, all, "a tenant", true);
    }

    /** Each question is one of the asker's solved questions with a word added, so there is something to find. */
    private void measure(Lessons lessons, List<StoredLesson> all, String who, boolean asTenant) {
        Timings timings = new Timings();
        int found = 0;
        for (int index = 0; index < QUESTIONS; index++) {
            int number = random.nextInt(LESSONS / 10) * 10 + (asTenant ? 1 : 0);
            String solved = ((Lesson.Solution) all.get(number).lesson()).question();
            Query query = query(teacher(number), solved + " " + word());
            long start = System.nanoTime();
            lessons.recall(
                    new IntentClassified(query, Trail.start(Intent.SQL_QUERY)),
                    snapshot,
                    null,
                    "model",
                    text -> List.of());
            Advice advice = lessons.forQuestion(query, snapshot);
            timings.addSince(start);
            found += advice.examples().stream()
                            .anyMatch(example -> example.question().equals(solved))
                    ? 1
                    : 0;
        }

        System.out.printf(
                "%s: median %.2f ms, p99 %.2f ms; the nearest solution was an example for %d of %d questions%n",
                who, timings.medianMillis(), timings.percentileMillis(99), found, QUESTIONS);
    }

    private StoredLesson lesson(int number) {
        View view = snapshot.viewFor(teacher(number));
        String sql = "SELECT sum(eur) AS " + word() + word() + " FROM sale";
        Reuse reuse = new Reuse(Basis.of(snapshot, "model"), null, List.of(), List.of(), null);
        Lesson lesson =
                switch (number % 10) {
                    case 7 ->
                        new Lesson.FailedAttempt(question(), "", sql, "It names a column that does not exist.", false);
                    case 8 -> new Lesson.ColumnMapping(word() + " " + word(), "sale", "eur");
                    case 9 -> new Lesson.NameCorrection(word() + "_" + word(), "eur", "sale");
                    default -> new Lesson.Solution(question(), "", sql, ProblemKind.TOTAL, reuse);
                };
        Standing standing = number % 10 == 2 ? Standing.VERIFIED : Standing.OBSERVED;
        return StoredLesson.of(
                lesson,
                Audience.taughtBy(teacher(number), view),
                standing,
                Needs.of(view, Map.of(SALE, List.of("eur"))),
                Instant.now());
    }

    private static Caller teacher(int number) {
        return number % 2 == 0
                ? Caller.LOCAL
                : new Caller("key:1", "backend", "user", "seller", "tenant-" + (number / 10 % TENANTS));
    }

    private String question() {
        return Stream.generate(this::word).limit(5 + random.nextInt(8)).collect(Collectors.joining(" "));
    }

    /** A word's frequency falls with its rank, as in real text. */
    private String word() {
        int rank = (int) Math.pow(WORDS, random.nextDouble());
        return Integer.toString(rank)
                .chars()
                .mapToObj(digit -> Character.toString('a' + digit - '0'))
                .collect(Collectors.joining("", "w", "x"));
    }

    private Query query(Caller caller, String question) {
        return Queries.asking(question, snapshot.stamp(), caller, Queries.DEFAULT_OPTIONS, Conversation.NEW);
    }

    private static Snapshot snapshot() {
        Column eur = new Column("eur", "integer", ValueType.INTEGER, false, List.of(), SemanticType.AMOUNT, null, null);
        Table sale = new Table(SALE, Table.Kind.TABLE, List.of(eur), List.of(), List.of(), List.of(), null, null, null);
        Policy policy =
                new Policy(Map.of("sale", new TableRule("eur = :tenant", List.of(), List.of(), List.of())), false);
        return new Snapshot(
                new ConnectionStamp(UUID.randomUUID(), "shop", 1, 1),
                "postgres",
                ConnectionSettings.DEFAULTS,
                new Catalog("public", List.of(sale)),
                Map.of("seller", policy),
                List.of());
    }
}
