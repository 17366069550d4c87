package dev.plainquery.standalone;

import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.annotations.QuarkusMain;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** The commands that need the embedded servers. Each starts what it needs, and stops the servers last. */
@QuarkusMain
public final class Main {
    private Main() {}

    public static void main(String... arguments) throws InterruptedException {
        // On SIGTERM the JVM halts once its hooks return, which must not be before the servers have stopped.
        CompletableFuture<Integer> exitCode = new CompletableFuture<>();
        Runtime.getRuntime().addShutdownHook(new Thread(exitCode::join));
        try {
            exitCode.complete(
                    switch (arguments.length == 0 ? "run" : arguments[0]) {
                        case "run" -> run();
                        case "backup" ->
                            backUp(Path.of(arguments.length > 1 ? arguments[1] : Backups.fileName("plainquery")));
                        case "restore" -> restore(arguments);
                        case "scratch-database" -> ScratchDatabase.serve();
                        default -> throw new IOException("The commands are run, backup [FILE] and restore FILE.");
                    });
        } catch (IOException | SQLException | ExecutionException | RuntimeException failure) {
            report(failure);
        } finally {
            exitCode.complete(1);
        }
        System.exit(exitCode.join());
    }

    private static int run() throws IOException, ExecutionException, InterruptedException {
        Listening listening = Listening.from(System.getenv());
        listening.requireFree();
        try (Home home = Home.open();
                Servers servers = new Servers(home)) {
            home.requireAlone();
            Stream.of(listening.settings(), home.settings(), servers.startAll())
                    .forEach(System.getProperties()::putAll);
            AtomicInteger exitCode = new AtomicInteger();
            Quarkus.run(Welcome.class, (code, failure) -> {
                exitCode.set(code);
                if (failure != null) {
                    report(failure);
                }
            });
            return exitCode.get();
        }
    }

    private static int backUp(Path file) throws IOException, SQLException, InterruptedException {
        try (Home home = Home.open();
                Servers servers = new Servers(home)) {
            new Backups(home, servers.storeUrl()).write(file);
            System.out.println("Backed up to " + file + ". It opens your databases' passwords, so keep it secret.");
            return 0;
        }
    }

    private static int restore(String... arguments) throws IOException, SQLException, InterruptedException {
        if (arguments.length != 2) {
            throw new IOException("Name the backup: plainquery restore FILE");
        }
        try (Home home = Home.open();
                Servers servers = new Servers(home)) {
            home.requireAlone();
            new Backups(home, servers.storeUrl()).restore(Path.of(arguments[1]));
            System.out.println("Restored from " + arguments[1] + ".");
            return 0;
        }
    }

    private static void report(Throwable failure) {
        Throwable cause = ExceptionUtils.getRootCause(failure);
        System.err.println("Plainquery stopped. "
                + (cause.getClass() == IOException.class
                        ? cause.getMessage()
                        : ExceptionUtils.getMessage(failure) + "\nCause: " + cause));
    }
}
