package dev.plainquery.system.console;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import dev.plainquery.system.SharedProduct;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.Assertions;

/** The console in a browser profile of its own. Closing it fails the test if the page logged an error or looked outside. */
final class Console implements AutoCloseable {
    private static final int PATIENCE_MS = 60_000;

    final Page page = Chromium.browser().newPage();
    private final String address =
            SharedProduct.withModel().api().url().resolve("/").toString();
    private final List<String> faults = new ArrayList<>();

    Console() {
        PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MS);
        page.setDefaultTimeout(PATIENCE_MS);
        page.onPageError(faults::add);
        page.onConsoleMessage(message -> {
            if (message.type().equals("error")) {
                faults.add(message.text());
            }
        });
        page.onRequest(request -> {
            if (!request.url().startsWith(address)) {
                faults.add("Loaded " + request.url());
            }
        });
    }

    void open(String route) {
        page.navigate(address + route);
    }

    void signIn(String key) {
        field("API key").fill(key);
        click("Sign in");
    }

    void choose(String connection) {
        page.locator("pq-sidebar select").selectOption(connection);
    }

    /** Returns the question's turn as soon as it is on the page. */
    Locator ask(String question) {
        Locator turn = page.locator("pq-turn").nth(page.locator("pq-turn").count());
        field("Your question").fill(question);
        field("Your question").press("Enter");
        turn.waitFor();
        return turn;
    }

    Locator field(String label) {
        return page.getByLabel(label).last();
    }

    Locator button(String name) {
        return page.getByRole(
                        AriaRole.BUTTON,
                        new Page.GetByRoleOptions().setName(name).setExact(true))
                .last();
    }

    void click(String button) {
        button(button).click();
    }

    /** Chromium logs each failed request as an error, even one that a test brings about. */
    void expectFailedRequest(String cause) {
        page.waitForCondition(
                () -> faults.removeIf(fault -> fault.startsWith("Failed to load") && fault.contains(cause)));
    }

    @Override
    public void close() {
        page.close();
        Assertions.assertThat(faults).isEmpty();
    }
}
