package dev.plainquery.standalone;

import dev.plainquery.store.backup.StoreBackup;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.zip.ZipException;
import org.apache.commons.io.file.PathUtils;

/** Backups as zip files: the store, and the key that opens its passwords where the instance generated that key. */
final class Backups {
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final Home home;
    private final StoreBackup store;

    Backups(Home home, String storeUrl) {
        this.home = home;
        this.store = new StoreBackup(storeUrl);
    }

    static String fileName(String purpose) {
        return purpose + "-" + STAMP.format(Instant.now()) + ".zip";
    }

    void beforeAnyMigration() throws IOException, SQLException {
        if (store.awaitsMigration()) {
            keepCurrent("before-upgrade");
        }
    }

    /** The file gets its name only once it is whole, and only its owner can read it. */
    void write(Path file) throws IOException, SQLException {
        if (store.isEmpty()) {
            throw new IOException("There is nothing to back up: Plainquery has not yet run with this store.");
        }
        if (Files.exists(file)) {
            throw new IOException(file + " exists already. Name another file.");
        }
        Path scratch = Files.createTempDirectory(
                Files.createDirectories(file.toAbsolutePath().getParent()), ".plainquery-");
        try {
            Path unfinished = scratch.resolve("backup.zip");
            try (FileSystem zip = FileSystems.newFileSystem(unfinished, Map.of("create", true, "useTempFile", true))) {
                store.write(zip.getPath("/"));
                if (!Variables.isSet("PLAINQUERY_SEALING_KEY")) {
                    Files.writeString(zip.getPath(Home.SEALING_KEY), home.secret(Home.SEALING_KEY));
                }
            }
            try (FileChannel written = FileChannel.open(unfinished, StandardOpenOption.WRITE)) {
                written.force(true);
            }
            Files.move(Files.setPosixFilePermissions(unfinished, PosixFilePermissions.fromString("rw-------")), file);
        } finally {
            PathUtils.deleteDirectory(scratch);
        }
    }

    void restore(Path file) throws IOException, SQLException {
        if (!Files.isRegularFile(file)) {
            throw new IOException("There is no file " + file + ".");
        }
        try (FileSystem zip = FileSystems.newFileSystem(file)) {
            Path key = zip.getPath(Home.SEALING_KEY);
            if (!Files.exists(key) && !Variables.isSet("PLAINQUERY_SEALING_KEY")) {
                throw new IOException(file
                        + " holds no sealing key. Set PLAINQUERY_SEALING_KEY as it was set when the backup was made.");
            }
            if (!store.isEmpty()) {
                keepCurrent("before-restore");
            }
            store.restore(zip.getPath("/"));
            if (Files.exists(key)) {
                home.replaceSecret(Home.SEALING_KEY, Files.readString(key));
            }
        } catch (ZipException | ProviderNotFoundException notZip) {
            throw new IOException(file + " is not a whole Plainquery backup.");
        }
    }

    private void keepCurrent(String purpose) throws IOException, SQLException {
        Path file = home.folder("backups").resolve(fileName(purpose));
        write(file);
        System.out.println("The store as it was is kept in " + file);
    }
}
