package dev.plainquery.testing;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Deque;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.apache.commons.io.FileUtils;

/** Temporary folders, and the things in them that must be stopped before the JVM exits. */
public final class ScratchFolders {
    private static final Deque<AutoCloseable> AT_EXIT = new ConcurrentLinkedDeque<>();

    static {
        Runtime.getRuntime()
                .addShutdownHook(new Thread(() -> AT_EXIT.forEach(resource -> unchecked(() -> {
                    resource.close();
                    return resource;
                }))));
    }

    private ScratchFolders() {}

    /** Deleted when the JVM exits. */
    public static Path create() {
        Path folder = unchecked(() -> Files.createTempDirectory("plainquery-test-"));
        closedAtExit(() -> FileUtils.deleteQuietly(folder.toFile()));
        return folder;
    }

    /** Last registered, first closed. */
    public static <T extends AutoCloseable> T closedAtExit(T resource) {
        AT_EXIT.addFirst(resource);
        return resource;
    }

    static <T> T unchecked(Callable<T> work) {
        try {
            return work.call();
        } catch (Exception exception) {
            throw new IllegalStateException(exception.getMessage(), exception);
        }
    }
}
