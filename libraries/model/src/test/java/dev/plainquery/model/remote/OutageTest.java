package dev.plainquery.model.remote;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.api.Test;

class OutageTest {

    private Instant now = Instant.EPOCH;
    private final Outage outage = new Outage(() -> now);

    @Test
    void afterThreeTimeoutsOneCallIsTriedAfterEachPause() {
        outage.timedOut();
        outage.timedOut();
        assertThat(outage.admitsCall()).isTrue();
        outage.timedOut();
        assertThat(outage.admitsCall()).isFalse();

        now = now.plusSeconds(11);
        assertThat(outage.admitsCall()).isTrue();
        assertThat(outage.admitsCall()).isFalse();

        outage.answered();
        assertThat(outage.admitsCall()).isTrue();
    }
}
