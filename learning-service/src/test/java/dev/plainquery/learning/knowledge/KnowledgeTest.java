package dev.plainquery.learning.knowledge;

import static dev.plainquery.learning.Workshop.ADMINISTRATOR;
import static dev.plainquery.learning.Workshop.ANN;
import static dev.plainquery.learning.Workshop.COUNT;
import static dev.plainquery.learning.Workshop.EDITOR;
import static dev.plainquery.learning.Workshop.OTHER_EDITOR;
import static dev.plainquery.learning.Workshop.TOTAL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.events.QueryConcluded;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Caller;
import dev.plainquery.events.query.Reply;
import dev.plainquery.learning.Workshop;
import dev.plainquery.store.lessons.Audience;
import dev.plainquery.store.lessons.LessonList;
import dev.plainquery.store.lessons.Standing;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class KnowledgeTest {
    private static final String SOLUTIONS = "successful_solutions";

    private final Workshop shop = new Workshop();

    @Test
    void everyListIsAddedToExportedRestoredElsewhereAndRemovedFrom() throws IOException {
        shop.record(shop.answer(ANN, "What is the turnover?", TOTAL));
        entries()
                .path("good")
                .properties()
                .forEach(entry -> shop.knowledge.add(shop.curator(ADMINISTRATOR), entry.getKey(), entry.getValue()));
        JsonNode exported = Json.read(export().toString(), JsonNode.class);
        assertThat(exported).hasSize(8).noneMatch(JsonNode::isEmpty);

        Workshop elsewhere = new Workshop();
        elsewhere.knowledge.restore(elsewhere.curator(ADMINISTRATOR), exported);
        JsonNode restored = elsewhere.knowledge.export(elsewhere.curator(ADMINISTRATOR));
        exported.properties()
                .forEach(list -> assertThat(restored.path(list.getKey())).containsExactlyElementsOf(list.getValue()));

        exported.properties()
                .forEach(list -> list.getValue()
                        .forEach(entry -> shop.knowledge.remove(
                                shop.curator(ADMINISTRATOR),
                                list.getKey(),
                                entry.path("id").asText())));
        assertThat(export()).allMatch(JsonNode::isEmpty);
    }

    @TestFactory
    Stream<DynamicTest> aBadEntryIsRefusedWithItsCause() throws IOException {
        return entries()
                .path("bad")
                .valueStream()
                .map(each -> DynamicTest.dynamicTest(each.path("entry").toString(), () -> {
                    assertThatThrownBy(() -> shop.knowledge.add(
                                    shop.curator(ADMINISTRATOR),
                                    each.path("list").asText(),
                                    each.path("entry")))
                            .isInstanceOf(FailureException.class)
                            .hasMessageContaining(each.path("says").asText());
                    assertThat(export()).allMatch(JsonNode::isEmpty);
                }));
    }

    @Test
    void aFailedRestoreChangesNothing() {
        solve(ADMINISTRATOR, "Total sales");
        ObjectNode before = export();
        JsonNode document = Json.MAPPER.valueToTree(new TreeMap<>(Map.of(
                "glossary",
                List.of(Map.of("term", "big", "meaning", "Over 100")),
                SOLUTIONS,
                List.of(
                        Map.of("question", "One", "sql_query", COUNT),
                        Map.of("question", "Two", "sql_query", "DROP TABLE sale")))));

        assertThatThrownBy(() -> shop.knowledge.restore(shop.curator(ADMINISTRATOR), document))
                .hasMessageContaining("Entry 2 of successful_solutions");
        assertThat(export().toString()).isEqualTo(before.toString());
    }

    @Test
    void aRestoreReplacesOnlyTheListsThatItHolds() {
        solve(ADMINISTRATOR, "Total sales");
        shop.add(ADMINISTRATOR, "glossary", Map.of("term", "big", "meaning", "Over 100"));

        shop.knowledge.restore(shop.curator(ADMINISTRATOR), Json.MAPPER.valueToTree(Map.of(SOLUTIONS, List.of())));
        JsonNode restored = export();

        assertThat(restored.path(SOLUTIONS)).isEmpty();
        assertThat(restored.path("glossary")).hasSize(1);
    }

    @Test
    void aSchemaChangeRetiresLessonsAndKeepsThoseThatPeopleWrote() {
        solve(ADMINISTRATOR, "Total sales");
        shop.record(shop.answer(ADMINISTRATOR, "Largest sale", "SELECT max(eur) FROM sale"));

        shop.define("sale", "id integer");
        ObjectNode broken = export();
        assertThat(broken.path(SOLUTIONS))
                .singleElement()
                .matches(entry -> entry.path("retired").asBoolean());
        shop.knowledge.restore(shop.curator(ADMINISTRATOR), broken);

        shop.define("sale", "id integer", "eur integer");
        assertThat(export().path(SOLUTIONS))
                .singleElement()
                .matches(entry -> !entry.path("retired").asBoolean());
    }

    @Test
    void aCorrectionIsRetiredWhenTheWrongNameComesToExist() {
        shop.add(ADMINISTRATOR, "name_corrections", Map.of("written", "amount", "corrected", "eur", "table", "sale"));

        shop.define("sale", "id integer", "eur integer", "amount integer");

        assertThat(export().at("/name_corrections/0/retired").asBoolean()).isTrue();
    }

    @Test
    void aCuratorOfOneTenantSeesAndEditsNoOthers() {
        solve(ADMINISTRATOR, "The administrator's");
        String others = solve(OTHER_EDITOR, "The other tenant's").path("id").asText();
        solve(EDITOR, "Ours");
        Curator editor = shop.curator(EDITOR);

        assertThat(shop.knowledge.export(editor).findValuesAsText("question")).containsExactly("Ours");
        assertThatThrownBy(() -> shop.knowledge.remove(editor, SOLUTIONS, others))
                .hasMessageContaining("no entry");
        assertThatThrownBy(() -> shop.knowledge.accept(editor, SOLUTIONS, others))
                .hasMessageContaining("no entry");
        assertThatThrownBy(() -> shop.knowledge.restore(editor, export()))
                .hasMessageContaining("Only an administrator");
        assertThatThrownBy(() -> shop.add(EDITOR, "glossary", Map.of("term", "big", "meaning", "Like Alder")))
                .hasMessageContaining("every tenant");
        assertThatThrownBy(() -> shop.curator(ANN)).hasMessageContaining("may not");
    }

    @Test
    void acceptingACorrectionSharesItAndClearsTheReview() {
        shop.judge(shop.answer(ANN, "How many sales?", TOTAL), false, null);
        shop.judge(shop.answer(ANN, "how many sales", TOTAL), false, COUNT);
        shop.record(QueryConcluded.askedBack(
                shop.query(ANN, "Best vibes?"), Workshop.trail(), Reply.of("What are vibes?")));
        Knowledge.Review review = shop.knowledge.review(shop.curator(ADMINISTRATOR));
        assertThat(review.questions())
                .extracting(item -> item.question() + " " + item.wrong() + " " + item.declined())
                .containsExactly("how many sales 2 0", "Best vibes? 0 1");
        assertThat(shop.knowledge.review(shop.curator(EDITOR))).isEqualTo(new Knowledge.Review(List.of(), List.of()));

        review.pending()
                .forEach(entry -> shop.knowledge.accept(
                        shop.curator(ADMINISTRATOR),
                        entry.path("list").asText(),
                        entry.path("id").asText()));

        assertThat(shop.stored(LessonList.SUCCESSFUL_SOLUTIONS))
                .singleElement()
                .matches(stored -> stored.standing() == Standing.VERIFIED
                        && stored.audience().equals(Audience.sharedWith(ANN)));
        assertThat(shop.knowledge.review(shop.curator(ADMINISTRATOR)))
                .matches(now -> now.pending().isEmpty() && now.questions().size() == 1);
    }

    @Test
    void aListFullOfVerifiedEntriesTakesNoMore() {
        IntStream.range(0, Workshop.MOST_LESSONS).forEach(number -> solve(ADMINISTRATOR, "Sales " + number));

        assertThat(solve(ADMINISTRATOR, "Sales 0").path("verified").asBoolean()).isTrue();
        assertThatThrownBy(() -> solve(ADMINISTRATOR, "One more")).hasMessageContaining("already holds");
    }

    @Test
    void aGlossaryTermReplacesItsEarlierDefinitionAndFindsItsTable() {
        shop.add(ADMINISTRATOR, "glossary", Map.of("term", "Revenue", "meaning", "Gross"));
        shop.add(ADMINISTRATOR, "glossary", Map.of("term", "revenue", "meaning", "Net", "sql", "sum(eur)"));

        assertThat(shop.snapshot().whole().glossary())
                .extracting(entry -> entry.meaning() + " " + entry.table())
                .containsExactly("Net sale");
    }

    private JsonNode solve(Caller caller, String question) {
        return shop.add(caller, SOLUTIONS, Map.of("question", question, "sql_query", TOTAL));
    }

    private ObjectNode export() {
        return shop.knowledge.export(shop.curator(ADMINISTRATOR));
    }

    private static JsonNode entries() throws IOException {
        return new TomlMapper().readTree(DataFiles.text(KnowledgeTest.class, "entries.toml"));
    }
}
