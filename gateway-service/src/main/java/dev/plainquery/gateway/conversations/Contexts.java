package dev.plainquery.gateway.conversations;

import dev.plainquery.catalog.ConnectionSettings.Sharing;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.events.query.Caller;
import dev.plainquery.events.query.Conversation;
import dev.plainquery.gateway.signin.Digests;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;

/** What a question is told of its conversation. */
@Singleton
public final class Contexts {
    private final ConversationSettings settings;
    private final Digests digests;

    public Contexts(ConversationSettings settings, Digests digests) {
        this.settings = settings;
        this.digests = digests;
    }

    /** Changes with the connection, the role, the attributes and the role's policy. */
    public String scope(Snapshot snapshot, Caller caller) {
        return digests.of(
                "scope",
                snapshot.stamp().id(),
                caller.viewKey(),
                Objects.hashCode(snapshot.policies().get(caller.role())));
    }

    public Conversation of(Session session, String scope, Snapshot snapshot) {
        List<Turn> turns = session.turnsWithin(scope, snapshot.stamp().name());
        if (turns.isEmpty()) {
            return Conversation.NEW;
        }
        Sharing sharing = snapshot.settings().shareWithModel();
        List<Conversation.Exchange> recent = turns.stream()
                .skip(Math.max(0, turns.size() - settings.promptExchanges()))
                .map(turn -> new Conversation.Exchange(
                        brief(turn.question()),
                        brief(sharing == Sharing.ROWS ? turn.reply() : turn.gist()),
                        turn.intent()))
                .toList();
        Conversation.Previous previous = turns.reversed().stream()
                .map(turn -> turn.previous(sharing != Sharing.SCHEMA))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        return new Conversation(recent, previous, turns.getLast().awaiting());
    }

    private String brief(String message) {
        return Tokens.cut(message, settings.promptCharacters(), "...");
    }
}
