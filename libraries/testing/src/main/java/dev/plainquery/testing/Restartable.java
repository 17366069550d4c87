package dev.plainquery.testing;

import dev.plainquery.embedded.EmbeddedPostgres;
import dev.plainquery.embedded.Loopback;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** An embedded server that can be stopped and started again, on the same folder and port. */
public final class Restartable<T extends AutoCloseable> implements AutoCloseable {
    static final String PASSWORD = "restartable-server-password";

    private final Callable<T> start;
    private volatile @Nullable T server;

    public interface Start<T> {
        T at(Path folder, String password, int port) throws Exception;
    }

    public Restartable(Start<T> constructor) {
        Path folder = ScratchFolders.create();
        int port = Loopback.freePort();
        start = () -> constructor.at(folder, PASSWORD, port);
        server = ScratchFolders.unchecked(start);
        ScratchFolders.closedAtExit(this);
    }

    /** The maintenance database of a PostgreSQL server. */
    public static TestDatabase database(Restartable<EmbeddedPostgres> postgres) {
        return new TestDatabase(
                Loopback.HOST, postgres.server().port(), "postgres", EmbeddedPostgres.SUPERUSER, PASSWORD);
    }

    public T server() {
        return Objects.requireNonNull(server, "The server is stopped");
    }

    /** Stops it, does something meanwhile, and starts it again. */
    public void restart(Runnable meanwhile) {
        close();
        meanwhile.run();
        server = ScratchFolders.unchecked(start);
    }

    @Override
    public void close() {
        T stopping = server;
        server = null;
        if (stopping != null) {
            ScratchFolders.unchecked(() -> {
                stopping.close();
                return stopping;
            });
        }
    }
}
