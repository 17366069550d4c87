package dev.plainquery.system.console;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The machine's own Chromium, started once for all tests. No browser is ever downloaded. */
final class Chromium {
    private static final String SETTING = "PLAINQUERY_TEST_CHROMIUM";
    private static final List<String> NAMES = List.of("chromium", "chromium-browser", "google-chrome");

    private static Browser browser;

    private Chromium() {}

    /** Skips the test where there is none. */
    static synchronized Browser browser() {
        if (browser == null) {
            Optional<Path> program =
                    Optional.ofNullable(System.getenv(SETTING)).map(Path::of).or(Chromium::onPath);
            assumeTrue(program.isPresent(), "No Chromium is on the PATH, and " + SETTING + " names none.");
            browser = Playwright.create(
                            new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")))
                    .chromium()
                    .launch(new BrowserType.LaunchOptions()
                            .setExecutablePath(program.orElseThrow())
                            .setArgs(List.of("--disable-gpu", "--disable-quic")));
        }
        return browser;
    }

    private static Optional<Path> onPath() {
        return Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                .flatMap(folder -> NAMES.stream().map(name -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst();
    }
}
