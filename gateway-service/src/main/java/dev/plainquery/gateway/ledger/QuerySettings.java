package dev.plainquery.gateway.ledger;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import io.smallrye.config.WithName;
import java.time.Duration;

/** The limits of a question. */
@ConfigMapping(prefix = "plainquery")
public interface QuerySettings {
    /** Questions a minute for each caller; 0 for no limit. */
    @WithName("rate.limit")
    @WithDefault("120")
    int rateLimit();

    /** Rows in an answer, unless the request says otherwise. */
    @WithName("rows.default")
    @WithDefault("1000")
    int defaultRows();

    /** The most rows that a request can ask for. */
    @WithName("rows.most")
    @WithDefault("10000")
    int mostRows();

    /** How many queries may be tried for one question. */
    @WithName("attempts.most")
    @WithDefault("5")
    int mostAttempts();

    /** How long a question may take, counted afresh after each checkpoint. */
    @WithName("query.deadline")
    @WithDefault("5m")
    Duration deadline();

    /** How long a checkpoint waits for its decision; a day at most. */
    @WithName("pause.lifetime")
    @WithDefault("1d")
    Duration pauseLifetime();

    /** How many questions may be in hand across all gateways before more are refused. */
    @WithName("running.most")
    @WithDefault("2500")
    int mostRunning();
}
