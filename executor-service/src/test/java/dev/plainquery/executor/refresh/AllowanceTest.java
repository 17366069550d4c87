package dev.plainquery.executor.refresh;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AllowanceTest {
    private Instant now = Instant.EPOCH;

    @Test
    void allowsABurstAndThenOneForEachInterval() {
        Allowance allowance = new Allowance(() -> now);

        assertThat(Stream.generate(allowance::take).limit(100).filter(taken -> taken))
                .hasSize(Allowance.BURST);
        now = now.plus(Allowance.INTERVAL.multipliedBy(3));
        assertThat(Stream.generate(allowance::take).limit(100).filter(taken -> taken))
                .hasSize(3);
    }
}
