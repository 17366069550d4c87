package dev.plainquery.sqlgen.prompts;

import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.events.query.Checkpoint;
import dev.plainquery.events.query.Conversation;
import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Stage;
import dev.plainquery.events.query.Trail;
import dev.plainquery.sql.dialect.Dialect;
import dev.plainquery.sqlgen.research.Focus;
import dev.plainquery.sqlgen.research.Library;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One step of one query, with all that is needed to take it.
 *
 * @param progress told of each part of the work as it begins; it throws if the query has ended
 */
public record Job(
        Query query,
        Trail trail,
        ConnectionSettings settings,
        Dialect dialect,
        Library library,
        BiConsumer<Stage, String> progress) {
    public void begin(Stage stage, String message) {
        progress.accept(stage, message);
    }

    /** In the connection's time zone. */
    public LocalDate today() {
        return LocalDate.ofInstant(query.acceptedAt(), settings.timeZone());
    }

    public boolean mustPauseAt(Checkpoint checkpoint) {
        return (query.options().checkpoints().contains(checkpoint)
                        || settings.checkpoints().contains(checkpoint))
                && !trail.approvals().passed().contains(checkpoint);
    }

    public boolean isFollowUp() {
        return FollowUps.leansOnConversation(query, library.indexes().catalog());
    }

    /** The question, where it needs no conversation. A model's account of a follow-up is not trusted to be remembered. */
    public @Nullable String meaning() {
        return isFollowUp() || query.question().isBlank() ? null : query.question();
    }

    /** The request's instructions, and what a person said at checkpoints. */
    public String hints() {
        return Stream.concat(Stream.ofNullable(query.options().instructions()), trail.guidance().stream())
                .collect(Collectors.joining("\n"));
    }

    /** What the model is told anyway, whatever the connection shares: the question, hints and the previous query. */
    public String words() {
        Conversation.Previous previous = query.conversation().previous();
        return query.question() + "\n" + hints() + (previous == null ? "" : "\n" + previous.sql());
    }

    /** A follow-up is researched together with what it follows. */
    public Focus focus() {
        Focus focus = Focus.on(query.question()).plus(hints(), List.of());
        Conversation.Previous previous = query.conversation().previous();
        if (previous == null || !isFollowUp()) {
            return focus;
        }
        return focus.plus(
                Objects.requireNonNullElse(previous.meaning(), previous.question()),
                previous.tables().stream()
                        .flatMap(label -> library.indexes().catalog().labelled(label).stream())
                        .map(Table::name)
                        .toList());
    }

    public Trail.Offer offerOf(List<TableName> tables, int schemaTokens) {
        return new Trail.Offer(
                tables.stream().map(library.indexes().catalog()::label).toList(), schemaTokens);
    }
}
