package dev.plainquery.system.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.plainquery.system.SharedProduct.MODEL;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Download;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Route;
import dev.plainquery.testing.Api;
import dev.plainquery.testing.ScriptedModel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ChatTest {
    private static final String QUESTION = "Stock of plants by kind";

    private Console console;

    @BeforeEach
    void open() {
        console = new Console();
        String connection = Nursery.connect();
        MODEL.script(Nursery.BY_KIND);
        console.open("");
        console.signIn(Api.ADMINISTRATOR_KEY);
        console.choose(connection);
    }

    @AfterEach
    void close() {
        if (console != null) {
            console.close();
        }
    }

    @Test
    void aQuestionGetsWordsAChartAndItsSqlAndTakesAFollowUp() {
        Locator first = console.ask(QUESTION);
        assertThat(first.locator(".response")).containsText("1,241");
        assertThat(first.locator(".bars b")).hasText(new String[] {"7", "1,234"});
        first.locator("pq-provenance summary").click();
        assertThat(first.locator("pq-provenance")).containsText("Written by the model");
        assertThat(first.locator(".sql .keyword").first()).hasText("SELECT");

        MODEL.script("SELECT sum(stock) AS stock FROM plants WHERE kind = 'tree'");
        assertThat(console.ask("Only the trees").locator(".figures dd")).hasText("1,234");
        assertThat(MODEL.sqlPrompts().getLast()).contains(QUESTION);

        console.page.locator(".conversations a").first().waitFor();
        console.page.reload();
        assertThat(console.page.locator(".question")).hasText(new String[] {QUESTION, "Only the trees"});
    }

    @Test
    void aCheckpointOutlastsAReloadAndRunsOnApproval() {
        console.click("Options");
        console.field("Review the SQL before it runs").check();
        console.page.keyboard().press("Escape");
        Locator turn = console.ask(QUESTION);
        assertThat(turn.locator(".checkpoint")).containsText("GROUP BY");

        console.page.reload();
        assertThat(turn.locator(".checkpoint")).containsText("GROUP BY");
        assertThat(turn.locator(".result")).hasCount(0);
        console.click("Approve");
        assertThat(turn.locator(".response")).containsText("1,241");
    }

    @Test
    void aDroppedStreamResumesAfterItsLastEvent() {
        List<String> resumedAfter = new ArrayList<>();
        console.page.route("**/events", route -> {
            String last = route.request().headerValue("Last-Event-ID");
            if (last == null) {
                String whole = route.fetch().text();
                int secondEvent = whole.indexOf("\n\n", whole.indexOf("data:"));
                route.fulfill(new Route.FulfillOptions().setBody(whole.substring(0, secondEvent + 10)));
            } else {
                resumedAfter.add(last);
                route.resume();
            }
        });
        Locator turn = console.ask(QUESTION);
        assertThat(turn.locator(".response")).containsText("1,241");
        assertThat(resumedAfter).hasSize(1);
        assertThat(turn.locator(".facts ol li").allTextContents())
                .hasSizeGreaterThan(2)
                .doesNotHaveDuplicates();
    }

    @Test
    void aQuestionCanBeCancelled() {
        MODEL.script(List.of(ScriptedModel.Answer.of(Nursery.BY_KIND).after(Duration.ofMinutes(1))));
        Locator turn = console.ask(QUESTION);
        console.page.waitForCondition(() -> turn.locator(".steps li").count() > 0);
        console.click("Cancel");
        assertThat(turn).containsText("This question was cancelled.");
    }

    @Test
    void aCorrectionAnswersTheQuestionFromThenOn() {
        console.ask(QUESTION);
        console.click("Wrong");
        assertThat(console.button("Wrong")).hasAttribute("aria-pressed", "true");
        console.click("Correct it");
        console.field("The right SQL").fill("SELECT count(*) AS plants FROM plants");
        console.click("Send correction");
        assertThat(console.page.locator(".figures dd")).hasText("3");

        console.open("#/");
        console.page.locator("pq-welcome").waitFor();
        Locator again = console.ask(QUESTION);
        assertThat(again.locator(".figures dd")).hasText("3");
        assertThat(again.locator("summary .badge")).hasText(new String[] {"From memory", "Verified"});
    }

    @Test
    void anExportHoldsTheRowsBeyondTheLimit() {
        MODEL.script("SELECT n FROM generate_series(1, 2500) AS n");
        assertThat(console.ask("List the numbered plants").locator("footer")).containsText("The first 1,000 rows");
        Download download = console.page.waitForDownload(() -> console.click("Export as CSV"));
        assertThat(download.suggestedFilename()).endsWith(".csv");
        assertThat(download.path()).content().hasLineCount(2501).containsPattern("2500\\s*$");
    }

    @Test
    void numbersKeepTheirDigitsAndSortByThem() {
        console.ask(QUESTION).locator("pq-provenance summary").click();
        console.click("Edit and run");
        console.field("SQL to run").fill("""
                SELECT 9007199254740993 AS amount, 0.10000000000000000001 AS share
                UNION ALL SELECT 9007199254740992, 12.50""");
        console.click("Run");
        Locator turn = console.page.locator("pq-turn").nth(1);
        turn.locator(".result").waitFor();
        console.click("Table");
        console.click("amount");
        assertThat(turn.locator("td")).hasText(new String[] {
            "9,007,199,254,740,992", "12.50", "9,007,199,254,740,993", "0.10000000000000000001"
        });
    }

    @Test
    void markupStaysText() {
        String markup = "<img src=x class=injected>";
        MODEL.script(
                "SELECT '" + markup + "' || kind AS \"" + markup + "\", sum(stock) AS stock FROM plants GROUP BY kind");
        Locator turn = console.ask(QUESTION + " " + markup);
        assertThat(turn.locator(".question")).containsText(markup);
        assertThat(turn.locator(".sql").first()).containsText(markup);
        for (String view : List.of("Bars", "Line", "Table", "Report")) {
            console.click(view);
            assertThat(turn.locator(".result > :not(header, footer)")).containsText(markup);
            assertThat(console.page.locator(".injected")).hasCount(0);
        }
    }
}
