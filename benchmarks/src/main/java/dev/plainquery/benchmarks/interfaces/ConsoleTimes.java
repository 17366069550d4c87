package dev.plainquery.benchmarks.interfaces;

import com.microsoft.playwright.*;
import dev.plainquery.benchmarks.interfaces.TimeTable.Way;
import dev.plainquery.testing.Api;

/** From a key press or an address until what was asked for is on the page, in Chromium. */
final class ConsoleTimes {
    private static final String SIGNED_IN = """
            sessionStorage.setItem("plainquery.credential", "%s");
            sessionStorage.setItem("plainquery.options", '["many"]');
            localStorage.setItem("plainquery.connection", "%s");""";

    private final Browser browser;
    private final Api api;
    private final Workload workload;
    private Page page;

    ConsoleTimes(Browser browser, Api api, Workload workload) {
        this.browser = browser;
        this.api = api;
        this.workload = workload;
        this.page = newPage();
    }

    void addTo(TimeTable table) {
        table.time(
                "Start, or first paint",
                Way.CONSOLE,
                number -> {
                    page.close();
                    page = newPage();
                },
                number -> open("", "pq-welcome"));
        table.time("Ask", Way.CONSOLE, number -> startAfresh(), number -> ask(Workload.question(number), ".figures"));
        table.time(
                "Follow up",
                Way.CONSOLE,
                number -> {
                    startAfresh();
                    ask(Workload.question(number), ".figures");
                },
                number -> ask(Workload.FOLLOW_UP, ".bars"));
        table.time(
                "Large result",
                Way.CONSOLE,
                number -> startAfresh(),
                number -> ask(Workload.LIST + " with an id up to " + workload.resultRows(), "pq-data-table td"));
        table.time(
                "Catalog", Way.CONSOLE, number -> startAfresh(), number -> open("admin/tables", "pq-table-detail td"));
        table.time(
                "List lessons",
                Way.CONSOLE,
                number -> startAfresh(),
                number -> open("admin/lessons", "pq-lesson-card"));
        table.time("History", Way.CONSOLE, number -> startAfresh(), number -> open("admin/audit", "pq-audit-page td"));
        page.close();
    }

    /** With a cache of its own. Waiting frame by frame takes a script, which the console's policy would forbid. */
    private Page newPage() {
        Page fresh = browser.newPage(new Browser.NewPageOptions().setBypassCSP(true));
        fresh.addInitScript(SIGNED_IN.formatted(api.key(), workload.connection()));
        return fresh;
    }

    private void startAfresh() {
        open("", "pq-welcome");
    }

    private void open(String route, String selector) {
        page.navigate(api.url() + "/#/" + route);
        await(selector);
    }

    private void ask(String question, String selector) {
        page.getByLabel("Your question").fill(question);
        page.keyboard().press("Enter");
        await(selector);
    }

    private void await(String selector) {
        page.waitForFunction("selector => document.querySelector(selector) !== null", selector);
    }
}
