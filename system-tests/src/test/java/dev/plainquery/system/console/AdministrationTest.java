package dev.plainquery.system.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.options.FilePayload;
import dev.plainquery.system.SharedProduct;
import dev.plainquery.testing.Api;
import dev.plainquery.testing.TestDatabase;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;

class AdministrationTest {
    @Test
    void aWrongKeyIsToldAndARightOneGetsIn() {
        try (Console console = new Console()) {
            console.open("#/admin/keys");
            console.signIn("not-a-key");
            console.expectFailedRequest("401");
            assertThat(console.page.locator("[role=alert]")).isVisible();
            console.signIn(Api.ADMINISTRATOR_KEY);
            assertThat(console.button("Create a key")).isVisible();
            console.click("Sign out");
            assertThat(console.field("API key")).isVisible();
        }
    }

    @Test
    void aDatabaseIsConnectedWithItsCatalogFile() {
        try (Console console = new Console()) {
            TestDatabase database = Nursery.create();
            console.open("#/admin/connections");
            console.signIn(Api.ADMINISTRATOR_KEY);
            console.click("Connect a database");
            database.connectRequest().forEach((name, value) -> {
                if (!name.equals("db_type")) {
                    console.page.locator("[name=" + name + "]").fill(value.toString());
                }
            });
            byte[] catalog = "table,column,description\nplants,stock,Pots in the yard\nweeds,,None\n"
                    .getBytes(StandardCharsets.UTF_8);
            console.field("Catalog file").setInputFiles(new FilePayload("catalog.csv", "text/csv", catalog));
            console.click("Connect");
            assertThat(console.page.locator("main")).containsText(database.name() + " is connected, with 1 table.");
            assertThat(console.page.locator("main")).containsText("nothing to match 1 line: weeds");

            console.open("#/admin/tables");
            assertThat(console.field("Description of stock")).hasValue("Pots in the yard");
            console.field("Description of kind").fill("Tree or herb");
            console.click("Save descriptions");
            assertThat(console.page.locator("#toast")).hasText("1 description saved.");
            console.page.reload();
            assertThat(console.field("Description of kind")).hasValue("Tree or herb");
        }
    }

    @Test
    void aSharedQuestionRunsUnderThePolicyOfItsViewer() {
        try (Console owner = new Console();
                Console viewer = new Console()) {
            String connection = Nursery.connect();
            owner.open("#/admin/policies");
            owner.signIn(Api.ADMINISTRATOR_KEY);
            owner.choose(connection);
            owner.click("Write a policy");
            owner.page.locator("[name=role]").fill("gardener");
            owner.field("Add a table").selectOption("plants");
            owner.click("Add");
            owner.field("Only rows where").fill("kind = :kind");
            owner.click("Save and preview");
            owner.field("Attributes").fill("{\"kind\": \"herb\"}");
            owner.click("Show rows");
            assertThat(owner.page.locator("pq-policy-preview td")).hasText(new String[] {"3", "Mint", "herb", "7"});

            owner.open("#/admin/keys");
            owner.click("Create a key");
            owner.page.locator("[name=name]").fill("Herb garden");
            owner.page.locator("[name=role]").fill("gardener");
            owner.page.locator("[name=attributes]").fill("{\"kind\": \"herb\"}");
            owner.click("Create key");
            String key = owner.page.locator(".secret").textContent();

            owner.open("#/");
            SharedProduct.MODEL.script("SELECT sum(stock) AS stock FROM plants");
            assertThat(owner.ask("Total stock of plants").locator(".figures dd"))
                    .hasText("1,241");
            owner.click("Save");
            owner.click("Save question");
            owner.page.context().grantPermissions(List.of("clipboard-read", "clipboard-write"));
            owner.click("Copy link");
            assertThat(owner.page.locator("#toast")).hasText("The link was copied.");

            viewer.page.navigate((String) owner.page.evaluate("navigator.clipboard.readText()"));
            viewer.signIn(key);
            assertThat(viewer.page.locator(".figures dd")).hasText("7");
            assertThat(viewer.page.locator("pq-sidebar")).not().containsText("Administration");
        }
    }
}
