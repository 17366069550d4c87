package dev.plainquery.standalone;

import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.annotations.QuarkusMain;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Starts the embedded servers, runs the five services on them, and stops the servers last. */
@QuarkusMain
public final class Main {
    private Main() {}

    public static void main(String... arguments) throws InterruptedException {
        // On SIGTERM the JVM halts once its hooks return, which must not be before the servers have stopped.
        CompletableFuture<Integer> exitCode = new CompletableFuture<>();
        Runtime.getRuntime().addShutdownHook(new Thread(exitCode::join));
        try {
            exitCode.complete(List.of(arguments).equals(List.of("scratch-database")) ? ScratchDatabase.serve() : run());
        } catch (IOException | SQLException | ExecutionException failure) {
            report(failure);
        } finally {
            exitCode.complete(1);
        }
        System.exit(exitCode.join());
    }

    private static int run() throws IOException, SQLException, ExecutionException, InterruptedException {
        Listening listening = Listening.from(System.getenv());
        listening.requireFree();
        try (Home home = Home.open();
                Servers servers = new Servers()) {
            Stream.of(listening.settings(), home.settings(), servers.start(home))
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

    private static void report(Throwable failure) {
        System.err.println("Plainquery could not start. "
                + ExceptionUtils.getRootCause(failure).getMessage());
    }
}
