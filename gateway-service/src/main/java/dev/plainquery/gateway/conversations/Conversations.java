package dev.plainquery.gateway.conversations;

import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.gateway.http.Fields;
import dev.plainquery.gateway.redis.RedisScript;
import dev.plainquery.store.redis.Redis;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Conversations in Redis. A query's ending appends its own turn, in the step that records it. */
@Singleton
public final class Conversations {
    private static final RedisScript JOIN = RedisScript.named(Conversations.class, "join.lua");
    private static final RedisScript READ = RedisScript.named(Conversations.class, "read.lua");
    private static final Pattern ID = Pattern.compile("[\\w.:@-]{1,128}");

    private final Redis redis;
    private final ConversationSettings settings;

    /** The limits, and how much of them a conversation uses. */
    public record Memory(int maxExchanges, int maxTokensPerMessage, long currentMessages) {}

    public Conversations(Redis redis, ConversationSettings settings) {
        if (settings.exchanges() < 1) {
            throw new IllegalStateException("PLAINQUERY_CONVERSATION_EXCHANGES must be at least 1.");
        }
        this.redis = redis;
        this.settings = settings;
    }

    /** The id that a client chose, or a new one. */
    public static String idFor(@Nullable String chosen) {
        if (chosen == null || chosen.isEmpty()) {
            return UUID.randomUUID().toString();
        }
        if (!ID.matcher(chosen).matches()) {
            throw Fields.invalid("A session_id has at most 128 letters, digits and the signs . : @ _ -");
        }
        return chosen;
    }

    /** The conversation's header, and its list of entries. */
    public static List<String> keys(String id) {
        return List.of("plainquery:conversation:" + id, "plainquery:exchanges:" + id);
    }

    /** Empty when it has not begun; throws when it is another owner's. */
    public Optional<Session> find(String id, Predicate<String> isOwner) {
        List<String> found = READ.texts(redis, keys(id));
        if (found.isEmpty()) {
            return Optional.empty();
        }
        if (!isOwner.test(found.get(0))) {
            throw missing();
        }
        return Optional.of(new Session(
                id,
                found.get(0),
                found.get(1).isEmpty() ? null : found.get(1),
                Instant.parse(found.get(2)),
                found.stream().skip(3).map(Session.Entry::parse).toList()));
    }

    /** Begins the conversation if need be, points it at a connection and renews its lifetime. */
    public Memory join(String id, String owner, @Nullable String connection) {
        return join(id, owner, connection, List.of());
    }

    /** Begins a conversation with turns that a caller brought, under the same limits as any others. */
    Memory join(String id, String owner, @Nullable String connection, List<Turn> imported) {
        Stream<Object> header = Stream.of(
                owner,
                Objects.requireNonNullElse(connection, ""),
                Instant.now(),
                settings.lifetime().toSeconds());
        Stream<String> entries = imported.stream()
                .skip(Math.max(0, imported.size() - settings.exchanges()))
                .map(turn -> new Session.Entry(Session.IMPORTED, kept(turn)).text());
        long exchanges =
                JOIN.number(redis, keys(id), Stream.concat(header, entries).toArray());
        if (exchanges < 0) {
            throw missing();
        }
        return new Memory(settings.exchanges(), settings.messageTokens(), 2 * exchanges);
    }

    public Turn kept(Turn turn) {
        return turn.cutTo(settings.messageTokens());
    }

    public int mostExchanges() {
        return settings.exchanges();
    }

    void forget(String id) {
        redis.client().del(keys(id).toArray(String[]::new));
    }

    static FailureException missing() {
        return new FailureException(
                ErrorCode.NOT_FOUND,
                "There is no such conversation.",
                "It may have expired. Leave out session_id to start a new one.");
    }
}
