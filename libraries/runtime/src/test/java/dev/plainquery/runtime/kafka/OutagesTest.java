package dev.plainquery.runtime.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.Failure;
import dev.plainquery.events.errors.FailureException;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.exceptions.JedisConnectionException;

class OutagesTest {
    @Test
    void workIsRepeatedUntilTheServerIsBack() {
        Iterator<RuntimeException> failures = List.of(
                        new JedisConnectionException("refused"),
                        new IllegalStateException(new SQLException("shutting down", "57P01")))
                .iterator();

        assertThat(Outages.outlast(() -> {
                    if (failures.hasNext()) {
                        throw failures.next();
                    }
                    return "done";
                }))
                .isEqualTo("done");
    }

    @Test
    void aUsersDatabaseThatIsDownIsReportedAtOnce() {
        var down = new FailureException(
                new Failure(ErrorCode.DATABASE_UNAVAILABLE, "Down", null), new SQLException("refused", "08001"));

        assertThat(Outages.isOutage(down)).isFalse();
        assertThat(Outages.isOutage(new IllegalStateException(new SQLException("duplicate", "23505"))))
                .isFalse();
    }
}
