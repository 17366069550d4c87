package dev.plainquery.gateway.asking;

import dev.plainquery.events.Event;
import dev.plainquery.events.QueryEvent;
import dev.plainquery.events.QueryPaused;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.query.Caller;
import dev.plainquery.events.query.ConnectionStamp;
import dev.plainquery.events.query.Query;
import dev.plainquery.gateway.ledger.Ledger;
import dev.plainquery.gateway.ledger.Outcomes;
import dev.plainquery.gateway.ledger.QuerySettings;
import dev.plainquery.gateway.ledger.QueryState;
import dev.plainquery.gateway.ledger.ShownCheckpoint;
import dev.plainquery.gateway.signin.Callers;
import dev.plainquery.gateway.signin.Identity;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;

/** Carries out decisions. Any gateway can, since the paused query is in Redis. */
@Singleton
public final class Decisions {
    private final QuerySettings settings;
    private final Callers callers;
    private final RateLimit rateLimit;
    private final ConnectionChoice connections;
    private final Ledger ledger;
    private final Outcomes outcomes;
    private final Consumer<Event> publisher;

    public Decisions(
            QuerySettings settings,
            Callers callers,
            RateLimit rateLimit,
            ConnectionChoice connections,
            Ledger ledger,
            Outcomes outcomes,
            Consumer<Event> publisher) {
        this.settings = settings;
        this.callers = callers;
        this.rateLimit = rateLimit;
        this.connections = connections;
        this.ledger = ledger;
        this.outcomes = outcomes;
        this.publisher = publisher;
    }

    /** Returns the state that the decision left the query in. */
    public QueryState decide(Identity identity, QueryState state, Decision decision) {
        if (!(state instanceof QueryState.Paused pause)
                || (decision.checkpointId() != null
                        && !decision.checkpointId()
                                .equals(ShownCheckpoint.of(pause).id()))) {
            throw decidedAlready();
        }
        Query query = pause.query();
        ConnectionStamp connection =
                decision.action() == Decision.Action.REJECT ? query.connection() : currentConnection(identity, query);
        Query resumed = query.resumed(connection, Instant.now().plus(settings.deadline()));
        Optional<QueryEvent> next = decision.next(pause.event(), resumed);
        if (decision.action() == Decision.Action.REVISE) {
            rateLimit.count(query.caller());
        }
        if (!ledger.resume(pause, resumed)) {
            throw decidedAlready();
        }
        if (next.isEmpty()) {
            outcomes.cancel(pause);
            return ledger.own(query.id(), identity);
        }
        send(next.get(), pause);
        return new QueryState.Running(resumed);
    }

    private ConnectionStamp currentConnection(Identity identity, Query query) {
        Caller caller = callers.renewed(identity, query.caller());
        if (!caller.viewKey().equals(query.caller().viewKey())) {
            throw new FailureException(
                    ErrorCode.CONFLICT, "Your role or attributes have changed since you asked.", "Ask again.");
        }
        return connections.stillOf(query, caller).stamp();
    }

    /** If Kafka does not take the event, the query waits at its checkpoint again. */
    private void send(QueryEvent next, QueryState.Paused pause) {
        try {
            publisher.accept(next);
        } catch (FailureException notTaken) {
            QueryPaused before = pause.event();
            ledger.pause(new QueryState.Paused(
                    new QueryPaused(
                            next.query(), before.trail(), before.checkpoint(), before.message(), before.draft()),
                    pause.expiresAt()));
            throw notTaken;
        }
    }

    private static FailureException decidedAlready() {
        return new FailureException(
                ErrorCode.CONFLICT,
                "The query is not waiting for this decision.",
                "It may have been decided already. GET the query to see where it stands.");
    }
}
