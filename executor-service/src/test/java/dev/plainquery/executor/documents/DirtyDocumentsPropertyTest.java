package dev.plainquery.executor.documents;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Warning;
import dev.plainquery.executor.access.GuardedDatabase;
import dev.plainquery.sql.guard.GuardedQuery;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Documents made from known rows, in dirty spellings, must answer as those rows do. */
final class DirtyDocumentsPropertyTest {
    private static final int SEEDS = Integer.getInteger("seeds", 4);
    private static final int RECEIPTS = 150;
    private static final List<String> QUERIES = List.of(
            "SELECT r.id, store, bought, tip, ordinal, amount FROM %s r LEFT JOIN %s i ON i.receipt_id = r.id",
            "SELECT store, date_trunc('month', bought), sum(amount), count(*) FROM %s r JOIN %s i ON i.receipt_id = r.id GROUP BY 1, 2",
            "SELECT round(avg(total), 6), min(total), max(total) FROM (SELECT sum(amount) AS total FROM %s r JOIN %s i ON i.receipt_id = r.id GROUP BY r.id) totals",
            "SELECT store, sum(tip) FROM %s r WHERE EXISTS (SELECT 1 FROM %s i WHERE i.receipt_id = r.id AND amount > 500) GROUP BY 1");

    @TestFactory
    Stream<DynamicTest> documentsAnswerAsTheirRows() {
        return IntStream.range(0, SEEDS)
                .mapToObj(seed -> DynamicTest.dynamicTest("seed " + seed, () -> check(new Writer(seed))));
    }

    private static void check(Writer writer) {
        try (Connected connected = Connected.to(writer.script())) {
            for (String query : QUERIES) {
                assertThat(connected.rows(query.formatted("receipts", "receipt_items")))
                        .as(query)
                        .isNotEmpty()
                        .isEqualTo(connected.rows(query.formatted("known_receipts", "known_items")));
            }
            GuardedDatabase database = connected.asAdministrator();
            GuardedQuery total = database.guard().check("SELECT sum(amount) FROM receipt_items", false);
            assertThat(new DocumentWarnings(database, total.resolved()).count(Connected.limits(1)))
                    .singleElement()
                    .extracting(Warning::message)
                    .asString()
                    .startsWith(writer.garbled + " values of receipt_items.amount");
        }
    }

    /** Writes each receipt twice: as rows, and as one country's extraction would leave it. */
    static final class Writer {
        private final Random random;
        private final Locale numbers;
        private final List<String> datePatterns;
        private final StringBuilder script = new StringBuilder("""
                CREATE TABLE known_receipts (id int PRIMARY KEY, store text, bought date, tip numeric);
                CREATE TABLE known_items (receipt_id int, ordinal int, amount numeric);
                CREATE TABLE scans (id int PRIMARY KEY, doc_type text, doc jsonb);
                INSERT INTO scans VALUES (0, 'memo', '{"text": "not a receipt", "tip": 99}');
                """);
        private int garbled;

        Writer(int seed) {
            random = new Random(seed);
            numbers = seed % 2 == 0 ? Locale.US : Locale.GERMANY;
            datePatterns = List.of(
                    "yyyy-MM-dd",
                    "yyyy/M/d",
                    "d MMM yyyy",
                    "MMMM d, yyyy",
                    "yyyy-MM-dd'T'10:15:00",
                    seed % 4 < 2 ? "M/d/yyyy" : "dd/MM/yyyy");
        }

        String script() {
            IntStream.rangeClosed(1, RECEIPTS).forEach(this::receipt);
            return script.toString();
        }

        private void receipt(int id) {
            String store = pick(List.of("Corner", "Hill", "Dock"));
            LocalDate day = LocalDate.of(2023, 12, 1).plusDays(random.nextInt(500));
            ObjectNode document = Json.MAPPER
                    .createObjectNode()
                    .put(pick(List.of("store", "Store")), pick(List.of("", " ")) + store)
                    .put("bought", day.format(DateTimeFormatter.ofPattern(pick(datePatterns), Locale.US)));
            script.append("INSERT INTO known_receipts VALUES (%s, '%s', '%s', %s);"
                    .formatted(id, store, day, amount(document, "tip")));
            ArrayNode items = Json.MAPPER.createArrayNode();
            for (int count = random.nextInt(6); items.size() < count; ) {
                BigDecimal amount = amount(items.addObject(), "amount");
                script.append("INSERT INTO known_items VALUES (%s, %s, %s);".formatted(id, items.size(), amount));
            }
            document.set("items", items.size() < 2 && random.nextBoolean() ? items.get(0) : items);
            script.append("INSERT INTO scans VALUES (%s, 'receipt', $json$%s$json$);%n".formatted(id, document));
        }

        /** Puts an amount under the key, and returns what it must be read as. */
        private BigDecimal amount(ObjectNode holder, String key) {
            BigDecimal amount = BigDecimal.valueOf(
                    random.nextInt(pick(List.of(1_000, 1_000_000, 1_000_000_000))), pick(List.of(0, 2, 3)));
            String text = String.format(numbers, pick(List.of("%,.", "%.")) + amount.scale() + "f", amount);
            switch (random.nextInt(8)) {
                case 0 -> holder.put(key, amount);
                case 1 -> {
                    holder.put(key, random.nextBoolean() ? "" : null);
                    return null;
                }
                case 2 -> {
                    holder.put(key, pick(List.of("n/a", "12..5", "about 7", "1e3", "3 x 4", "5k")));
                    garbled += key.equals("amount") ? 1 : 0;
                    return null;
                }
                case 3 -> {
                    holder.put(
                            key, pick(List.of("(%s)", "-$%s", "%s-", "($%s)")).formatted(text));
                    return amount.negate();
                }
                default ->
                    holder.put(
                            key,
                            pick(List.of("%s", "$%s", "%s €", "EUR %s", " %s ")).formatted(text));
            }
            return amount;
        }

        private <T> T pick(List<T> choices) {
            return choices.get(random.nextInt(choices.size()));
        }
    }
}
