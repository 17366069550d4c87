package dev.plainquery.gateway.conversations;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.plainquery.events.query.Conversation;
import dev.plainquery.events.query.Intent;
import dev.plainquery.gateway.http.Fields;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A conversation as the API shows it, exports it and takes it back. */
record History(
        @Nullable String sessionId,
        @Nullable String connection,
        @Nullable String user,
        @Nullable Instant createdAt,
        @Nullable Integer messageCount,
        @Nullable Integer tokenEstimate,
        @Nullable List<@Nullable Message> messages) {
    private static final int MOST_TABLES = 100;

    enum Role {
        USER,
        ASSISTANT
    }

    record Message(
            @Nullable Role role,
            @Nullable String content,
            @Nullable Instant timestamp,
            @Nullable Metadata metadata) {}

    @JsonIgnoreProperties(ignoreUnknown = true)
    record Metadata(
            @Nullable Intent intent,
            @Nullable List<String> tablesUsed,
            @Nullable String queryId,
            @Nullable String sqlQuery) {}

    static History of(Session session) {
        List<@Nullable Message> messages = new ArrayList<>();
        for (Turn turn : session.turns()) {
            Conversation.Previous answered = turn.answered();
            List<String> tables = answered == null ? List.of() : answered.tables();
            messages.add(new Message(
                    Role.USER,
                    turn.question(),
                    turn.askedAt(),
                    new Metadata(turn.intent(), tables, turn.queryId(), null)));
            messages.add(new Message(
                    Role.ASSISTANT,
                    turn.reply(),
                    turn.repliedAt(),
                    new Metadata(turn.intent(), tables, turn.queryId(), answered == null ? null : answered.sql())));
        }
        String user = session.owner().lines().skip(1).findFirst().orElse(null);
        return new History(
                session.id(),
                session.connection(),
                user,
                session.createdAt(),
                messages.size(),
                tokensIn(session),
                messages);
    }

    static int tokensIn(Session session) {
        return Tokens.in(session.turns().stream().flatMap(turn -> Stream.of(turn.question(), turn.reply())));
    }

    /**
     * Anyone can write an export, so it yields only what its caller could have typed: words and SQL. It brings no plan,
     * no meaning to learn under and no query id, and its replies, which may quote rows, have no gist.
     */
    List<Turn> turns() {
        if (messages == null) {
            throw Fields.invalid("The field \"messages\" is missing.");
        }
        List<Turn> turns = new ArrayList<>();
        for (int index = 0; index < messages.size(); index += 2) {
            turns.add(turn(message(messages, index, Role.USER), message(messages, index + 1, Role.ASSISTANT)));
        }
        return turns;
    }

    private static Message message(List<@Nullable Message> all, int index, Role expected) {
        Message message = index < all.size() ? all.get(index) : null;
        if (message == null || message.role() != expected || message.content() == null) {
            throw Fields.invalid("Message " + (index + 1) + " needs a content and the role \""
                    + expected.name().toLowerCase(Locale.ROOT) + "\": they take turns.");
        }
        return message;
    }

    private static Turn turn(Message asked, Message replied) {
        Metadata about = Objects.requireNonNullElse(replied.metadata(), new Metadata(null, null, null, null));
        String question = Objects.requireNonNullElse(Fields.prose("content", asked.content()), "");
        String sql = Fields.sql(about.sqlQuery());
        List<String> tables = Objects.requireNonNullElse(about.tablesUsed(), List.<String>of()).stream()
                .limit(MOST_TABLES)
                .map(table -> Fields.name("tables_used", table))
                .toList();
        return new Turn(
                null,
                Objects.requireNonNullElseGet(asked.timestamp(), Instant::now),
                Objects.requireNonNullElseGet(replied.timestamp(), Instant::now),
                question,
                Objects.requireNonNullElse(Fields.prose("content", replied.content()), ""),
                "The question was answered.",
                Objects.requireNonNullElse(about.intent(), Intent.SQL_QUERY),
                sql == null ? null : new Conversation.Previous(question, null, sql, tables, null),
                null,
                null);
    }
}
