package dev.plainquery.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plainquery.testing.Api;
import dev.plainquery.testing.RunningProduct;
import dev.plainquery.testing.ScratchFolders;
import dev.plainquery.testing.TestServers;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

/**
 * Every release must open what earlier ones stored. Each folder in {@code stored-formats} is an unpacked backup, made by
 * the release that introduced its format, and is never edited.
 */
class StoredDataTest {
    private static final Path FORMAT_1 = Path.of("src/test/resources/stored-formats/1");
    private static final String SCHEMA = """
            CREATE TABLE kiln (id int PRIMARY KEY, site int, firings int, keeper text);
            INSERT INTO kiln VALUES (1, 1, 10, 'a'), (2, 1, 20, 'b'), (3, 2, 400, 'c')
            """;

    @Test
    void format1IsRestoredWholeAndCanBeBackedUpAgain() throws Exception {
        Path home = ScratchFolders.create();
        Path backup = zipped(FORMAT_1);
        assertThat(command(home, "restore", backup.toString())).contains("Restored");
        Map<String, String> settings = Map.of("PLAINQUERY_DEMO", "false", "PLAINQUERY_AUDIT_RETENTION", "36500d");

        try (RunningProduct product = RunningProduct.standalone(home, settings)) {
            Api api = product.api();
            assertThat(api.get("/connections/pottery/catalog").body()).contains("Times it was lit");
            assertThat(api.get("/connections/pottery/settings").text("/time_zone"))
                    .isEqualTo("Europe/Oslo");
            assertThat(api.get("/connections/pottery/knowledge").text("/glossary/0/term"))
                    .isEqualTo("workload");
            assertThat(api.get("/saved-questions").body()).contains("Kilns in all");
            assertThat(api.get("/audit").body()).contains("How many kilns are there?");

            Map<String, Object> request = TestServers.newDatabase(SCHEMA).connectRequest();
            request.put("name", "pottery");
            api.connect(request);
            assertThat(api.ask("pottery", "What is our busiest tally?").text("/data/0/most"))
                    .isEqualTo("400");
            Api potter = api.withKey(
                    Files.readString(FORMAT_1.resolveSibling("1.api-key")).strip());
            assertThat(potter.execute("pottery", "SELECT sum(firings) AS firings FROM kiln")
                            .text("/data/0/firings"))
                    .isEqualTo("30");
            assertThat(potter.execute("pottery", "SELECT keeper FROM kiln").text("/status"))
                    .isEqualTo("failed");

            assertThat(command(home, "restore", backup.toString())).contains("Another instance is using");
            assertThat(command(home, "backup", home.resolve("again.zip").toString()))
                    .contains("Backed up");
        }
        assertThat(command(home, "restore", home.resolve("again.zip").toString()))
                .contains("is kept in", "Restored");
    }

    private static Path zipped(Path folder) throws IOException {
        Path file = ScratchFolders.create().resolve("backup.zip");
        try (FileSystem zip = FileSystems.newFileSystem(file, Map.of("create", true));
                var entries = Files.newDirectoryStream(folder)) {
            for (Path entry : entries) {
                Files.copy(entry, zip.getPath(entry.getFileName().toString()));
            }
        }
        return file;
    }

    private static String command(Path home, String name, String file) throws IOException {
        ProcessBuilder builder = RunningProduct.java("standalone", name, file).redirectErrorStream(true);
        builder.environment().put("PLAINQUERY_HOME", home.toString());
        return new String(builder.start().getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }
}
