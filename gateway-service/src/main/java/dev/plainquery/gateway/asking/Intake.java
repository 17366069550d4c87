package dev.plainquery.gateway.asking;

import dev.plainquery.catalog.Snapshot;
import dev.plainquery.events.Event;
import dev.plainquery.events.QuestionReceived;
import dev.plainquery.events.SqlGenerated;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.query.Caller;
import dev.plainquery.events.query.Conversation;
import dev.plainquery.events.query.Draft;
import dev.plainquery.events.query.Intent;
import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Trail;
import dev.plainquery.gateway.conversations.Contexts;
import dev.plainquery.gateway.conversations.Conversations;
import dev.plainquery.gateway.conversations.Session;
import dev.plainquery.gateway.http.Fields;
import dev.plainquery.gateway.ledger.Ledger;
import dev.plainquery.gateway.ledger.QuerySettings;
import dev.plainquery.gateway.ledger.QueryState;
import dev.plainquery.gateway.signin.Callers;
import dev.plainquery.gateway.signin.Digests;
import dev.plainquery.gateway.signin.Identity;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Accepts a question and sends it on its way. */
@Singleton
public final class Intake {
    private final QuerySettings settings;
    private final Callers callers;
    private final RateLimit rateLimit;
    private final Conversations conversations;
    private final Contexts contexts;
    private final ConnectionChoice connections;
    private final Ledger ledger;
    private final Digests digests;
    private final Consumer<Event> publisher;

    public Intake(
            QuerySettings settings,
            Callers callers,
            RateLimit rateLimit,
            Conversations conversations,
            Contexts contexts,
            ConnectionChoice connections,
            Ledger ledger,
            Digests digests,
            Consumer<Event> publisher) {
        this.settings = settings;
        this.callers = callers;
        this.rateLimit = rateLimit;
        this.conversations = conversations;
        this.contexts = contexts;
        this.connections = connections;
        this.ledger = ledger;
        this.digests = digests;
        this.publisher = publisher;
    }

    /** Returns once Kafka has the query. A repeat under an idempotency key returns the first one's state. */
    public QueryState accept(
            Identity identity, QueryRequest request, QueryRequest.Mode mode, @Nullable String idempotencyKey) {
        String question = request.checkedQuestion(mode);
        String sessionId = Conversations.idFor(request.sessionId());
        Caller caller = callers.of(identity, request.onBehalfOf());
        rateLimit.count(caller);

        Optional<Session> session =
                request.sessionId() == null ? Optional.empty() : conversations.find(sessionId, caller.owner()::equals);
        Snapshot snapshot = connections.choose(
                request.connection() == null ? session.map(Session::connection).orElse(null) : request.connection(),
                caller);
        String scope = contexts.scope(snapshot, caller);
        Instant now = Instant.now();
        Query query = new Query(
                UUID.randomUUID().toString(),
                sessionId,
                caller,
                snapshot.stamp(),
                question,
                request.options(mode, settings, snapshot.settings()),
                session.map(known -> contexts.of(known, scope, snapshot)).orElse(Conversation.NEW),
                now,
                now.plus(settings.deadline()));

        Ledger.Claim claim = idempotencyKey == null
                ? null
                : new Ledger.Claim(
                        digests.of("claim", caller.owner(), Fields.name("Idempotency-Key", idempotencyKey)),
                        digests.of("request", mode, request));
        conversations.join(sessionId, caller.owner(), snapshot.stamp().name());
        String id = ledger.accept(query, scope, claim, settings.mostRunning());
        if (!id.equals(query.id())) {
            return ledger.own(id, identity);
        }
        send(query, Fields.sql(request.sqlQuery()), claim);
        return new QueryState.Running(query);
    }

    private void send(Query query, @Nullable String sql, Ledger.@Nullable Claim claim) {
        try {
            publisher.accept(
                    sql == null
                            ? new QuestionReceived(query)
                            : new SqlGenerated(query, Trail.start(Intent.SQL_QUERY), Draft.byUser(sql)));
        } catch (FailureException notTaken) {
            ledger.withdraw(query.id(), claim);
            throw notTaken;
        }
    }
}
