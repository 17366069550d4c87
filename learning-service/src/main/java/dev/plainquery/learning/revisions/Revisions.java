package dev.plainquery.learning.revisions;

import dev.plainquery.events.LessonLearned;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.runtime.observe.WithoutMessages;
import dev.plainquery.store.Store;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jboss.logging.Logger;
import org.jdbi.v3.core.Handle;

/** Changes a connection's knowledge in one transaction, and then tells the sqlgen replicas. */
public final class Revisions {
    private static final Logger LOG = Logger.getLogger(Revisions.class);
    private static final String NEXT = """
            INSERT INTO knowledge_versions AS known (connection_id, version, revision)
            SELECT id, :step, 1 FROM connections WHERE id = :connection
            ON CONFLICT (connection_id) DO UPDATE SET version = known.version + :step, revision = known.revision + 1
            RETURNING revision
            """;

    private final Store store;
    private final Consumer<LessonLearned> signals;

    public Revisions(Store store, Consumer<LessonLearned> signals) {
        this.store = store;
        this.signals = signals;
    }

    /** For a change that the API will acknowledge: the next question on any replica waits for it. */
    public void acknowledged(UUID connectionId, Consumer<Revision> change) {
        if (!revise(connectionId, 1, change)) {
            throw new FailureException(ErrorCode.NOT_FOUND, "The connection has been deleted.");
        }
    }

    /** For a change that no question need wait for. False when the connection has been deleted. */
    public boolean inBackground(UUID connectionId, Consumer<Revision> change) {
        return revise(connectionId, 0, change);
    }

    private boolean revise(UUID connectionId, int versionStep, Consumer<Revision> change) {
        Optional<Revision> committed = store.jdbi().inTransaction(handle -> {
            Optional<Revision> revision = begin(handle, connectionId, versionStep);
            revision.ifPresent(change);
            return revision;
        });
        try {
            committed.flatMap(Revision::signal).ifPresent(signals);
        } catch (FailureException notSent) {
            // The change is stored, and replicas check the store by themselves.
            LOG.warn("A change of lessons could not be signalled", WithoutMessages.of(notSent));
        }
        return committed.isPresent();
    }

    private static Optional<Revision> begin(Handle handle, UUID connectionId, int versionStep) {
        return handle.createQuery(NEXT)
                .bind("connection", connectionId)
                .bind("step", versionStep)
                .map((row, context) -> new Revision(handle, connectionId, row.getLong(1)))
                .findOne();
    }
}
