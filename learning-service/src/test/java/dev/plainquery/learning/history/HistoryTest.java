package dev.plainquery.learning.history;

import static dev.plainquery.learning.Workshop.ADMINISTRATOR;
import static dev.plainquery.learning.Workshop.ANN;
import static dev.plainquery.learning.Workshop.BEN;
import static dev.plainquery.learning.Workshop.TOTAL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plainquery.events.ExecutionSucceeded;
import dev.plainquery.events.query.Caller;
import dev.plainquery.events.query.Status;
import dev.plainquery.events.requests.ExportNote;
import dev.plainquery.learning.Workshop;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HistoryTest {
    private final Workshop shop = new Workshop();

    @Test
    void aCallerSeesOnlyWhatTheyAskedInTheirPresentView() {
        Caller annElsewhere = new Caller(ANN.principal(), ANN.name(), ANN.user(), ANN.role(), "tenant-2");
        shop.record(
                shop.answer(ANN, "Mine", TOTAL),
                shop.answer(BEN, "Ben's", TOTAL),
                shop.answer(annElsewhere, "Another tenant's", TOTAL));

        assertThat(shop.history.of(ANN, page(null, null)).entries())
                .extracting(HistoryEntry::question)
                .containsExactly("Mine");
        assertThat(shop.history.of(ADMINISTRATOR, page(null, null)).entries()).isEmpty();
    }

    @Test
    void sqlThatANarrowedPolicyWithholdsIsLeftOut() {
        shop.record(shop.answer(ANN, "Mine", TOTAL));
        assertThat(shop.history.of(ANN, page(null, null)).entries().getFirst().sqlQuery())
                .isEqualTo(TOTAL);

        shop.allow("seller", false, "customer");

        assertThat(shop.history.of(ANN, page(null, null)).entries())
                .singleElement()
                .matches(entry -> entry.sqlQuery() == null && entry.tables().isEmpty());
    }

    @Test
    void theAuditTrailSaysWhoRanWhatAndOutlivesTheConnection() {
        ExecutionSucceeded answer = shop.answer(ANN, "Odd \0 text", TOTAL);
        shop.disconnect();
        shop.record(answer);

        assertThat(shop.history
                        .audit(ADMINISTRATOR, new History.Filter(shop.name, null, "ann", "success", null, null))
                        .entries())
                .extracting(
                        entry -> List.of(entry.caller().role(), entry.question(), entry.sqlQuery(), entry.rowCount()))
                .containsExactly(List.of("seller", "Odd \0 text", TOTAL, 1));
        assertThatThrownBy(() -> shop.history.audit(ANN, page(null, null))).hasMessageContaining("administrator");
    }

    @Test
    void anExportIsOneEntryOfTheAuditTrailAndNoneOfTheHistory() {
        ExecutionSucceeded answer = shop.answer(ANN, "Mine", TOTAL);
        ExportNote begun = new ExportNote(UUID.randomUUID().toString(), Instant.now(), answer, Status.RUNNING);
        shop.history.note(ANN, begun);
        shop.history.note(ANN, begun.ended(false));

        assertThat(shop.history.audit(ADMINISTRATOR, page(null, null)).entries())
                .extracting(entry -> List.of(entry.exportOf(), entry.sqlQuery(), entry.status()))
                .containsExactly(List.of(answer.key(), TOTAL, Status.FAILED));
        assertThat(shop.history.of(ANN, page(null, null)).entries()).isEmpty();
    }

    @Test
    void pagesFollowEachOtherNewestFirst() {
        IntStream.range(0, 3).forEach(number -> shop.record(shop.answer(ANN, "Sales " + number, TOTAL)));

        History.Page first = shop.history.of(ANN, page(null, "2"));
        History.Page second = shop.history.of(ANN, page(first.next(), "2"));

        assertThat(first.entries()).extracting(HistoryEntry::question).containsExactly("Sales 2", "Sales 1");
        assertThat(second.entries()).extracting(HistoryEntry::question).containsExactly("Sales 0");
        assertThat(second.next()).isNull();
        assertThatThrownBy(() -> shop.history.of(ANN, page(null, "-1"))).hasMessageContaining("limit");
    }

    @Test
    void entriesAreRemovedAfterTheRetention() {
        shop.record(shop.answer(ANN, "Mine", TOTAL));

        shop.housekeeping.run(Instant.now().plus(Duration.ofDays(89)));
        assertThat(shop.history.of(ANN, page(null, null)).entries()).hasSize(1);
        shop.housekeeping.run(Instant.now().plus(Duration.ofDays(91)));
        assertThat(shop.history.of(ANN, page(null, null)).entries()).isEmpty();
    }

    private History.Filter page(String before, String limit) {
        return new History.Filter(shop.name, null, null, null, before, limit);
    }
}
