package dev.plainquery.standalone;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Map;

/** The folder where one instance keeps its data and its generated secrets, which only its owner can read. */
final class Home implements AutoCloseable {
    static final String SEALING_KEY = "sealing-key";

    private static final int SECRET_BYTES = 32;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final Path root;
    private final FileChannel lock;
    private final boolean alone;

    Home(Path root) throws IOException {
        this.root = Files.createDirectories(root);
        lock = FileChannel.open(root.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        alone = lock.tryLock() != null;
    }

    static Home open() throws IOException {
        return new Home(
                Path.of(Variables.find("PLAINQUERY_HOME").orElse(System.getProperty("user.home") + "/.plainquery")));
    }

    /** Whether no other process is using the folder. */
    boolean isAlone() {
        return alone;
    }

    void requireAlone() throws IOException {
        if (!alone) {
            throw new IOException("Another instance is using " + root + ". Stop it, or set another PLAINQUERY_HOME.");
        }
    }

    Path folder(String name) throws IOException {
        return Files.createDirectories(
                root.resolve(name), PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }

    /** Safe in a URL, and the same at every start. */
    String password(String name) throws IOException {
        return HexFormat.of().formatHex(Base64.getDecoder().decode(secret(name)));
    }

    Map<String, String> settings() throws IOException {
        String sealingKey = Variables.find("PLAINQUERY_SEALING_KEY").orElse(null);
        return Map.of(
                "plainquery.sealing.key",
                sealingKey == null ? secret(SEALING_KEY) : sealingKey,
                "plainquery.internal.key",
                newSecret());
    }

    /** Generated on first use. */
    String secret(String name) throws IOException {
        Path file = folder("secrets").resolve(name);
        if (!Files.exists(file)) {
            replaceSecret(name, newSecret());
        }
        return Files.readString(file).strip();
    }

    /** On disk, whole, before this returns: what a secret protects cannot be opened without it. */
    void replaceSecret(String name, String value) throws IOException {
        Path unfinished = Files.createTempFile(folder("secrets"), name, ".unfinished");
        Files.writeString(unfinished, value, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
        Files.move(unfinished, unfinished.resolveSibling(name), StandardCopyOption.ATOMIC_MOVE);
    }

    private static String newSecret() {
        byte[] bytes = new byte[SECRET_BYTES];
        RANDOM.nextBytes(bytes);
        return Base64.getEncoder().encodeToString(bytes);
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
