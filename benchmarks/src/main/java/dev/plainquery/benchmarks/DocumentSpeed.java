package dev.plainquery.benchmarks;

import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.testing.Api;
import dev.plainquery.testing.RunningProduct;
import dev.plainquery.testing.TestDatabase;
import dev.plainquery.testing.TestServers;
import java.util.Map;

/**
 * On 100,000 documents with a million items: how long connecting takes, which includes discovery, and how long grouped
 * totals take beside queries written by hand, both as SQL and as whole answers with their count of unreadable values.
 * An argument gives another number of documents.
 */
public final class DocumentSpeed {
    private static final int RUNS = 3;
    private static final String VIRTUAL =
            "SELECT %s, sum(amount) FROM receipts r JOIN receipt_line_items i ON i.receipt_id = r.id GROUP BY 1 ORDER BY 1";
    private static final String BY_HAND =
            "SELECT %s, sum(%s) FROM documents, jsonb_array_elements(line_items) item WHERE schema_type = 'receipt' GROUP BY 1 ORDER BY 1";
    private static final String CLEAN_AMOUNT = "(item ->> 'amount')::numeric";
    private static final String DIRTY_AMOUNT =
            "nullif(regexp_replace(item ->> 'amount', '[^0-9.-]', '', 'g'), '')::numeric";

    private DocumentSpeed() {}

    public static void main(String[] arguments) {
        String documents = arguments.length > 0 ? arguments[0] : "100000";
        try (RunningProduct product = RunningProduct.launched(Map.of())) {
            measure(product.api(), documents, false);
            measure(product.api(), documents, true);
        }
    }

    private static void measure(Api api, String documents, boolean dirty) {
        TestDatabase database = TestServers.newDatabase(DataFiles.text(DocumentSpeed.class, "many-documents.sql")
                .replace("%DOCUMENTS%", documents)
                .replace("%DIRTY%", String.valueOf(dirty)));
        double connecting = seconds(
                () -> api.post("/database/connect", database.connectRequest()).requireSuccess());
        String connection = api.connect(database.connectRequest());
        int fields = api.get("/connections/" + connection + "/field-mappings")
                .json()
                .get("fields")
                .size();
        System.out.printf(
                "%s amounts: connected in %.1f s, with %d fields found%n",
                dirty ? "Dirty" : "Clean", connecting, fields);
        String amount = dirty ? DIRTY_AMOUNT : CLEAN_AMOUNT;
        compare(
                api,
                database,
                "store",
                VIRTUAL.formatted("store"),
                BY_HAND.formatted("header_data ->> 'store'", amount));
        compare(
                api,
                database,
                "month",
                VIRTUAL.formatted("date_trunc('month', date)"),
                BY_HAND.formatted("date_trunc('month', (header_data ->> 'date')::date)", amount));
    }

    private static void compare(Api api, TestDatabase database, String grouping, String virtual, String byHand) {
        String shown = api.execute(database.name(), virtual).requireSuccess().text("/sql_query");
        if (!database.rows(shown).equals(database.rows(byHand))) {
            throw new IllegalStateException(
                    "The totals by " + grouping + " differ from those of the query written by hand.");
        }
        database.run("ALTER DATABASE " + database.name() + " SET jit = off");
        print("by " + grouping + ", the SQL alone", () -> database.rows(shown), () -> database.rows(byHand));
        print(
                "by " + grouping + ", the whole answer",
                () -> api.execute(database.name(), virtual).requireSuccess(),
                () -> api.execute(database.name(), byHand).requireSuccess());
    }

    /** By turns, so that a change in the machine's load falls on both. */
    private static void print(String what, Runnable virtual, Runnable byHand) {
        double fastestVirtual = Double.MAX_VALUE;
        double fastestByHand = Double.MAX_VALUE;
        for (int run = 0; run < RUNS; run++) {
            fastestVirtual = Math.min(fastestVirtual, seconds(virtual));
            fastestByHand = Math.min(fastestByHand, seconds(byHand));
        }
        System.out.printf(
                "  %s: %.2f s against %.2f s by hand, %.2f times%n",
                what, fastestVirtual, fastestByHand, fastestVirtual / fastestByHand);
    }

    private static double seconds(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return Timings.secondsSince(start);
    }
}
