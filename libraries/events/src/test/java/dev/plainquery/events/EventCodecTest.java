package dev.plainquery.events;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.Failure;
import dev.plainquery.events.errors.SqlError;
import dev.plainquery.events.errors.SqlErrorKind;
import dev.plainquery.events.query.Attempt;
import dev.plainquery.events.query.Author;
import dev.plainquery.events.query.Caller;
import dev.plainquery.events.query.Checkpoint;
import dev.plainquery.events.query.ConnectionStamp;
import dev.plainquery.events.query.Conversation;
import dev.plainquery.events.query.Draft;
import dev.plainquery.events.query.Effort;
import dev.plainquery.events.query.Intent;
import dev.plainquery.events.query.Options;
import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Trail;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class EventCodecTest {
    private static final Query QUERY = new Query(
            "query",
            "session",
            Caller.LOCAL,
            new ConnectionStamp(UUID.randomUUID(), "shop", 3, 4),
            "How many?",
            new Options(null, Effort.QUICK, Set.of(Checkpoint.SQL), 10, 5, true, false, true),
            Conversation.NEW,
            Instant.EPOCH,
            Instant.EPOCH.plusSeconds(60));

    @Test
    void everyEventSurvivesTheWire() {
        Failure failure = new Failure(ErrorCode.INVALID_SQL, "No such column", "Try another");
        SqlError error = SqlError.of(SqlErrorKind.UNKNOWN_COLUMN, failure, List.of("x"));
        Trail trail = Trail.start(Intent.SQL_QUERY).withAttempt(new Attempt("SELECT x", error, List.of(), null));
        Draft draft = Draft.byUser("SELECT 1");
        List<Event> events = List.of(
                new QuestionReceived(QUERY),
                new IntentClassified(QUERY, trail),
                new SqlGenerated(QUERY, trail, draft),
                new ExecutionFailed(QUERY, trail, draft),
                new QueryPaused(QUERY, trail, Checkpoint.SQL, "Run it?", draft),
                new ExecutionSucceeded(QUERY, trail, draft, "SELECT 1", "One", List.of(), "result", 1, List.of()),
                QueryConcluded.failed(QUERY, trail, failure, Author.USER),
                new LessonLearned(UUID.randomUUID(), 7));

        assertThat(events)
                .allSatisfy(event ->
                        assertThat(EventCodec.decode(EventCodec.encode(event))).isEqualTo(event));
    }

    @Test
    void anotherVersionIsRefused() {
        String later = EventCodec.encode(new QuestionReceived(QUERY)).replace("\"version\":1", "\"version\":2");

        assertThatThrownBy(() -> EventCodec.decode(later)).hasMessageContaining("version 1");
    }
}
