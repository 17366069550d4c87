package dev.plainquery.benchmarks.interfaces;

import dev.plainquery.testing.TestDatabase;
import dev.plainquery.testing.TestServers;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A database and a team's work on it, at some multiple of the usual size. */
record Workload(TestDatabase database, int scale) {
    static final String FOLLOW_UP = "by town";
    static final String LIST = "List the sales";

    private static final String SALES = """
            CREATE TABLE sale AS
            SELECT n AS id, 'Customer ' || n %% 500 AS customer, (ARRAY['Oslo', 'Riga', 'Bern'])[n %% 3 + 1] AS town,
              (n %% 9999 / 10.0)::numeric(9, 2) AS amount, n %% 7 AS units, date '2024-01-01' + n %% 900 AS sold_on
            FROM generate_series(1, %s) n;
            ALTER TABLE sale ADD PRIMARY KEY (id);
            ANALYZE sale""";
    private static final String LEDGER = """
            CREATE TABLE %s AS SELECT n AS id, 'entry ' || n AS label, n AS debit, n AS credit, n > 5 AS settled
            FROM generate_series(1, 20) n;""";
    private static final List<String> LEDGER_COLUMNS = List.of("id", "label", "debit", "credit", "settled");

    static Workload create(int scale) {
        Workload workload = new Workload(TestServers.newDatabase(SALES.formatted(10_000 * scale)), scale);
        workload.database.run(workload.ledgers().map(LEDGER::formatted).collect(Collectors.joining()));
        return workload;
    }

    /** Each number gives another question, so that none is answered from memory. */
    static String question(int number) {
        return "How many sales have an amount over " + number + "?";
    }

    String connection() {
        return database.name();
    }

    int resultRows() {
        return 1000 * scale;
    }

    int historyEntries() {
        return 100 * scale;
    }

    /** Each round's differ, so that each is a change. */
    String descriptions(int round) {
        return ledgers()
                .flatMap(table ->
                        LEDGER_COLUMNS.stream().map(column -> table + "," + column + ",Booked in round " + round))
                .collect(Collectors.joining("\n", "table,column,description\n", ""));
    }

    Map<String, Object> policy(int round) {
        return Map.of(
                "tables",
                ledgers()
                        .collect(Collectors.toMap(
                                table -> table, table -> Map.of("rows", "id > " + round, "mask", List.of("debit")))));
    }

    Map<String, Object> knowledge(int round) {
        return Map.of(
                "successful_solutions",
                IntStream.range(0, 100 * scale)
                        .mapToObj(number -> Map.of(
                                "question", "What did receipt " + number + " come to in round " + round + "?",
                                "sql_query", "SELECT amount FROM sale WHERE id = " + number))
                        .toList());
    }

    private Stream<String> ledgers() {
        return IntStream.range(1, 20 * scale).mapToObj(number -> "ledger_" + number);
    }
}
