package dev.plainquery.standalone;

import dev.plainquery.embedded.EmbeddedPostgres;
import dev.plainquery.embedded.Loopback;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Scanner;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import org.apache.commons.io.FileUtils;

/** A throwaway PostgreSQL, into which {@code plainquery eval} loads a suite's databases. */
final class ScratchDatabase {
    private ScratchDatabase() {}

    /** Prints its address, and runs until standard input closes or the JVM is told to stop. */
    static int serve() throws IOException, InterruptedException {
        CountDownLatch done = new CountDownLatch(1);
        Runtime.getRuntime().addShutdownHook(new Thread(done::countDown));
        Thread.ofPlatform().daemon().start(() -> {
            new Scanner(System.in, StandardCharsets.UTF_8).forEachRemaining(ignored -> {});
            done.countDown();
        });
        Path folder = Files.createTempDirectory("plainquery-scratch-");
        String password = UUID.randomUUID().toString();
        try (EmbeddedPostgres postgres = new EmbeddedPostgres(folder, password)) {
            System.out.printf(
                    "postgres://%s:%s@%s:%d%n", EmbeddedPostgres.SUPERUSER, password, Loopback.HOST, postgres.port());
            done.await();
        } finally {
            FileUtils.deleteDirectory(folder.toFile());
        }
        return 0;
    }
}
