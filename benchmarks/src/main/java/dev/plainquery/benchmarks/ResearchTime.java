package dev.plainquery.benchmarks;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.catalog.Relationship;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.events.query.ConnectionStamp;
import dev.plainquery.events.requests.ValueLookup;
import dev.plainquery.sqlgen.embeddings.Embeddings;
import dev.plainquery.sqlgen.embeddings.LocalEmbedder;
import dev.plainquery.sqlgen.research.Findings;
import dev.plainquery.sqlgen.research.Focus;
import dev.plainquery.sqlgen.research.Library;
import dev.plainquery.sqlgen.research.SchemaOffer;
import dev.plainquery.sqlgen.research.ViewIndexes;
import dev.plainquery.sqlgen.search.SchemaSearch;
import dev.plainquery.sqlgen.values.ValueIndex;
import dev.plainquery.store.connections.StoredValues.ColumnValues;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How long research takes with 10,000 tables and a million values, and the heap that it needs. Each question names two
 * related tables and a value, which is misspelt in every third. The argument, if any, is a folder with an embedding
 * model; the tables are then embedded first, which takes a minute.
 */
public final class ResearchTime {
    private static final int TABLES = 10_000;
    private static final int VALUES_PER_TABLE = 100;
    private static final int QUESTIONS = 500;
    private static final List<String> SYLLABLES = List.of(
            "ba be bo ca co cu da de di fa fo ga gu ha ki la le lo ma mi mo na ne pa pi ra re ro sa se si ta te to va vi"
                    .split(" "));

    private final Random random = new Random(1);
    private final List<String> schemaWords =
            Stream.generate(this::word).distinct().limit(3_000).toList();
    private final List<String> valueWords =
            Stream.generate(this::word).distinct().limit(200_000).toList();
    private final List<Table> tables = new ArrayList<>();
    private final List<String> aValueOfEach = new ArrayList<>();

    private ResearchTime() {}

    public static void main(String[] arguments) {
        try (Embeddings embeddings = arguments.length == 0
                ? Embeddings.none()
                : new Embeddings(() -> LocalEmbedder.in(Path.of(arguments[0])))) {
            new ResearchTime().run(embeddings);
        }
    }

    private void run(Embeddings embeddings) {
        IntStream.range(0, TABLES).forEach(number -> tables.add(table(number)));
        Catalog catalog = new Catalog("public", tables);
        Snapshot snapshot = new Snapshot(
                new ConnectionStamp(new UUID(0, 0), "large", 1, 0),
                "postgres",
                ConnectionSettings.DEFAULTS,
                catalog,
                Map.of(),
                List.of());

        long start = System.nanoTime();
        ViewIndexes indexes = new ViewIndexes(snapshot, snapshot.whole(), new SchemaSearch(catalog, embeddings), 3000);
        System.out.printf("%,d tables indexed in %.1f s%n", TABLES, Timings.secondsSince(start));

        start = System.nanoTime();
        ValueIndex values = new ValueIndex();
        for (Table table : tables) {
            List<String> stored = Stream.generate(() -> often(valueWords) + " " + any(valueWords))
                    .limit(VALUES_PER_TABLE)
                    .toList();
            aValueOfEach.add(stored.getFirst());
            values.replace(new ColumnValues(table.name(), "name", stored));
        }
        values.publish(catalog);
        System.out.printf("%,d values indexed in %.1f s%n", TABLES * VALUES_PER_TABLE, Timings.secondsSince(start));

        Library library =
                new Library(indexes, values.finder(indexes.searchable(), lookup -> new ValueLookup.Found(List.of())));
        if (embeddings.isAvailable()) {
            start = System.nanoTime();
            library.research(Focus.on("anything"));
            // Work is done in order, so this ends after the tables'.
            embeddings.inBackground(List.of()).join();
            System.out.printf("tables embedded in %.1f s%n", Timings.secondsSince(start));
        }
        measure(library, "warming up");

        ManagementFactory.getMemoryMXBean().gc();
        System.out.printf(
                "heap in use: %d MB%n",
                ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 20);
        measure(library, "research");
    }

    private void measure(Library library, String title) {
        Timings timings = new Timings();
        int found = 0;
        for (int index = 0; index < QUESTIONS; index++) {
            Table child = tables.get(1 + random.nextInt(TABLES - 1));
            TableName parent = child.foreignKeys().getFirst().to();
            String value = aValueOfEach.get(Integer.parseInt(parent.name().replaceAll("\\D", "")));
            String question = "What is the total %s of each %s for the %s %s, by created date?"
                    .formatted(
                            spoken(child.columns().getLast().name()),
                            spoken(child.name().name()),
                            spoken(parent.name()),
                            index % 3 == 0 ? value + "x" : value);
            long start = System.nanoTime();
            Findings findings = library.research(Focus.on(question));
            SchemaOffer offer = library.schema(findings, 1200, 3000);
            timings.addSince(start);
            found += offer.tables().containsAll(List.of(child.name(), parent))
                            && findings.values().stream()
                                    .anyMatch(match -> match.value().equals(value))
                    ? 1
                    : 0;
        }

        System.out.printf(
                "%s: median %.1f ms, p99 %.1f ms; both tables and the value found for %d of %d questions%n",
                title, timings.medianMillis(), timings.percentileMillis(99), found, QUESTIONS);
    }

    /** Ten columns, and a key to an earlier table: mostly one nearby, sometimes one of a few that many refer to. */
    private Table table(int number) {
        TableName name = new TableName("public", often(schemaWords) + "_" + any(schemaWords) + "_" + number);
        Map<String, Column> columns = new LinkedHashMap<>();
        Consumer<Column> add = column -> columns.putIfAbsent(column.name(), column);
        add.accept(column("id", ValueType.INTEGER, SemanticType.IDENTIFIER));
        add.accept(column("parent_id", ValueType.INTEGER, SemanticType.IDENTIFIER));
        add.accept(column("name", ValueType.TEXT, SemanticType.ENTITY));
        add.accept(column("created_date", ValueType.DATE, SemanticType.DATE));
        while (columns.size() < 10) {
            add.accept(column(often(schemaWords) + "_" + often(schemaWords), ValueType.DECIMAL, SemanticType.AMOUNT));
        }
        List<Relationship> keys = new ArrayList<>();
        if (number > 0) {
            int parent = random.nextInt(10) == 0
                    ? random.nextInt(Math.min(5, number))
                    : number - 1 - random.nextInt(Math.min(20, number));
            keys.add(new Relationship(
                    name, List.of("parent_id"), tables.get(parent).name(), List.of("id"), true));
        }
        return new Table(
                name,
                Table.Kind.TABLE,
                List.copyOf(columns.values()),
                List.of("id"),
                List.of(),
                keys,
                1000L,
                null,
                null);
    }

    private static Column column(String name, ValueType type, SemanticType role) {
        return new Column(name, type.name(), type, false, List.of(), role, null, null);
    }

    private String word() {
        return Stream.generate(() -> any(SYLLABLES))
                .limit(3 + random.nextInt(2))
                .collect(Collectors.joining());
    }

    private String any(List<String> words) {
        return words.get(random.nextInt(words.size()));
    }

    /** As in real text, a few words are very frequent. */
    private String often(List<String> words) {
        return words.get((int) Math.pow(words.size(), random.nextDouble()) - 1);
    }

    private static String spoken(String name) {
        return name.replaceAll("_\\d+$", "").replace('_', ' ');
    }
}
