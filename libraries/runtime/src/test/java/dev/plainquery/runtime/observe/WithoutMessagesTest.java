package dev.plainquery.runtime.observe;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.junit.jupiter.api.Test;

class WithoutMessagesTest {
    @Test
    void theLogGetsClassesAndPlacesButNoData() {
        Throwable failure =
                new IllegalStateException("asked about Alder", new SQLException("value Birch is too long", "22001"));

        assertThat(ExceptionUtils.getStackTrace(WithoutMessages.of(failure)))
                .contains(
                        "java.lang.IllegalStateException",
                        "java.sql.SQLException, SQL state 22001",
                        "WithoutMessagesTest.java")
                .doesNotContain("Alder", "Birch");
    }
}
