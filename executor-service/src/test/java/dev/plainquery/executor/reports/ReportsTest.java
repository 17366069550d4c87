package dev.plainquery.executor.reports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.events.json.Json;
import dev.plainquery.executor.documents.Connected;
import dev.plainquery.model.Models;
import dev.plainquery.sql.guard.GuardedQuery;
import dev.plainquery.testing.Queries;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

final class ReportsTest {
    private static final List<String> DIMENSIONS = List.of("region", "shop", "extract(year FROM day)", "kind");

    @TestFactory
    Stream<DynamicTest> cases() throws IOException {
        JsonNode cases = Connected.cases(ReportsTest.class, "reports.toml");
        Connected connected = Connected.to(cases.required("setup").asText());
        return cases.required("case")
                .valueStream()
                .map(entry -> DynamicTest.dynamicTest(entry.required("name").asText(), () -> check(connected, entry)))
                .onClose(connected::close);
    }

    private static void check(Connected connected, JsonNode entry) {
        Report report = report(
                connected,
                entry.path("question").asText(),
                entry.required("sql").asText(),
                entry.path("most_rows").asInt(100));
        assertSoftly(softly -> {
            if (entry.has("response")) {
                softly.assertThat(report.response())
                        .isEqualTo(entry.get("response").asText());
            }
            entry.path("summary")
                    .propertyStream()
                    .forEach(expected -> softly.assertThat(
                                    Json.write(report.summary().at(expected.getKey())))
                            .as(expected.getKey())
                            .isEqualTo(expected.getValue().asText()));
        });
    }

    @Test
    void totalsEqualTheDatabasesAtEveryLevel() {
        Random random = new Random(9);
        try (Connected connected = Connected.to("""
                SELECT setseed(0.9);
                CREATE TABLE sales AS SELECT n AS id, 'r' || n % 3 AS region, nullif('s' || n % 7, 's0') AS shop, 'k' || n % 2 AS kind,
                  date '2022-01-01' + n * 2 AS day,
                  CASE WHEN n % 11 > 0 THEN round((random() - 0.3)::numeric * 10::numeric ^ (n % 24), n % 6) END AS amount
                FROM generate_series(1, 600) n""")) {
            for (int round = 0; round < 40; round++) {
                List<String> groups = new ArrayList<>(DIMENSIONS);
                Collections.shuffle(groups, random);
                groups = groups.subList(0, 1 + random.nextInt(3));
                String figure = List.of("sum(amount)", "count(amount)", "sum(amount * 3) - sum(amount)")
                        .get(random.nextInt(3));
                String filter = "id % " + (1 + random.nextInt(9)) + " = 0";
                String listed = String.join(", ", groups);
                JsonNode summary = report(
                                connected,
                                "",
                                "SELECT %s, %s AS figure FROM sales WHERE %s GROUP BY %1$s"
                                        .formatted(listed, figure, filter),
                                1000)
                        .summary();
                checkLevel(
                        connected,
                        figure,
                        filter,
                        groups,
                        summary.get("grand_total"),
                        summary.get("hierarchical_data"));
            }
        }
    }

    /** Checks this total, and then those of the first two groups under it. */
    private static void checkLevel(
            Connected connected, String figure, String filter, List<String> groups, JsonNode total, JsonNode below) {
        assertThat(
                        total.isNull()
                                ? "null"
                                : total.decimalValue().stripTrailingZeros().toPlainString())
                .as(figure + " where " + filter)
                .isEqualTo(connected
                        .rows("SELECT " + figure + " FROM sales WHERE " + filter)
                        .getFirst());
        assertThat(below.isEmpty()).isEqualTo(groups.isEmpty());
        below.valueStream()
                .limit(2)
                .forEach(group -> checkLevel(
                        connected,
                        figure,
                        "%s AND coalesce((%s)::text, '(none)') = '%s'"
                                .formatted(
                                        filter,
                                        groups.getFirst(),
                                        group.get("group_name").asText()),
                        groups.subList(1, groups.size()),
                        group.get("group_total"),
                        group.get("sub_groups")));
    }

    @Test
    void aLargeResultGetsABoundedSummaryWithWholeTotals() {
        try (Connected connected = Connected.to(
                "CREATE TABLE sales AS SELECT 'a' || n % 500 AS shop, repeat('p', 500) || n AS product, 1 AS amount FROM generate_series(1, 10000) n")) {
            JsonNode summary = report(
                            connected, "", "SELECT shop, product, sum(amount) FROM sales GROUP BY 1, 2", 10_000)
                    .summary();
            assertThat(summary.get("grand_total").asInt()).isEqualTo(10_000);
            assertThat(summary.at("/hierarchical_data/0/group_total").asInt()).isEqualTo(20);
            assertThat(summary.get("hierarchical_data").size()
                            + summary.get("groups_left_out").asInt())
                    .isEqualTo(500);
            assertThat(Json.write(summary).length()).isLessThan(400_000);
        }
    }

    private static Report report(Connected connected, String question, String sql, int mostRows) {
        GuardedQuery query = connected.asAdministrator().guard().check(sql, false);
        return new Reports(new Models(null, null))
                .write(
                        Queries.asking(question, connected.snapshot().stamp()),
                        ConnectionSettings.DEFAULTS,
                        connected.asAdministrator().read(query, Connected.limits(mostRows)),
                        ResultShapes.of(query.resolved()));
    }
}
