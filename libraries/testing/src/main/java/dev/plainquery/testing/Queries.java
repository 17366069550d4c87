package dev.plainquery.testing;

import dev.plainquery.events.query.Caller;
import dev.plainquery.events.query.ConnectionStamp;
import dev.plainquery.events.query.Conversation;
import dev.plainquery.events.query.Effort;
import dev.plainquery.events.query.Options;
import dev.plainquery.events.query.Query;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.UUID;

/** Queries as the gateway would send them. */
public final class Queries {
    public static final Options DEFAULT_OPTIONS = new Options(null, Effort.QUICK, Set.of(), 1000, 5, true, false, true);

    private Queries() {}

    public static Query asking(String question, ConnectionStamp connection) {
        return asking(question, connection, Caller.LOCAL, DEFAULT_OPTIONS, Conversation.NEW);
    }

    public static Query asking(
            String question, ConnectionStamp connection, Caller caller, Options options, Conversation conversation) {
        Instant now = Instant.now();
        return new Query(
                UUID.randomUUID().toString(),
                UUID.randomUUID().toString(),
                caller,
                connection,
                question,
                options,
                conversation,
                now,
                now.plus(Duration.ofMinutes(5)));
    }
}
