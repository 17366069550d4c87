package dev.plainquery.learning;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import io.smallrye.config.WithName;
import java.time.Duration;

@ConfigMapping(prefix = "plainquery")
public interface LearningSettings {
    /** How long a query stays in the history and the audit trail. */
    @WithName("audit.retention")
    @WithDefault("90d")
    Duration auditRetention();

    /** The most entries in each list of a connection's lessons. */
    @WithName("lessons.most")
    @WithDefault("10000")
    int mostLessons();
}
