package dev.plainquery.intent.routing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.access.View;
import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.events.query.Conversation;
import dev.plainquery.events.query.Intent;
import dev.plainquery.intent.Gardens;
import dev.plainquery.intent.reading.Kind;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class RouterTest {

    private static final Router ROUTER = new Router();

    @TestFactory
    Stream<DynamicTest> messagesAreTakenForTheirKind() throws IOException {
        return cases("routing.toml")
                .flatMap(sample -> Arrays.stream(Kind.values())
                        .flatMap(kind -> texts(sample.path(kind.name().toLowerCase(Locale.ROOT))).stream()
                                .map(message -> dynamicTest(
                                        sample.path("title").asText() + ": " + message,
                                        () -> assertThat(route(
                                                                message,
                                                                after(sample.path("after")
                                                                        .asText()))
                                                        .kind())
                                                .isEqualTo(kind)))));
    }

    @TestFactory
    Stream<DynamicTest> aReplyCompletesTheQuestionThatWasAskedBack() throws IOException {
        return cases("clarifying.toml")
                .map(sample -> dynamicTest(sample.path("title").asText(), () -> {
                    var asked = new Conversation.Clarification(
                            sample.path("asked").asText(), "Which do you mean?", texts(sample.path("choices")));
                    String message = sample.path("message").asText();

                    Routing routing = route(message, new Conversation(List.of(), null, asked));

                    assertThat(routing.kind().name())
                            .isEqualToIgnoringCase(sample.path("kind").asText("data"));
                    assertThat(routing.question())
                            .isEqualTo(sample.path("becomes").asText(message));
                }));
    }

    @Test
    void courtesiesAreCutOffAQuestionButCorrectionsAreNot() {
        assertThat(route("Hi there! Good morning, how many plants are there? Thanks!", Conversation.NEW)
                        .question())
                .isEqualTo("how many plants are there?");
        assertThat(route("No, plants by life", Conversation.NEW).question()).isEqualTo("No, plants by life");
        assertThat(route("Morning orders, by buyer", Conversation.NEW).question())
                .isEqualTo("Morning orders, by buyer");
    }

    @Test
    void aQuestionThatNamesATableNeedsNeitherAModelNorTheStore() {
        Routing routing = ROUTER.route("Which plants are tallest?", Conversation.NEW, Gardens.VIEW, () -> {
            throw new AssertionError("The store was read");
        });

        assertThat(routing.clear()).isTrue();
    }

    @Test
    void aStoredNameStaysOffTheWebWhereverItsCapitalsAre() {
        List<String> spellings = List.of("GreenLeaf Holdings", "Greenleaf Holdings", "GREENLEAF HOLDINGS");

        for (String stored : spellings) {
            assertThat(spellings)
                    .noneMatch(typed -> ROUTER.route(
                                    "Who founded " + typed + "?", Conversation.NEW, Gardens.VIEW, () -> Set.of(stored))
                            .mayBeGeneral());
        }
        assertThat(route("Who founded GreenLeaf Holdings?", Conversation.NEW).mayBeGeneral())
                .isTrue();
    }

    @Test
    void routingDoesNotRevealATableThatTheCallerMayNotSee() {
        assertThat(route("growers", Conversation.NEW).kind()).isEqualTo(Kind.DATA);
        assertThat(ROUTER.route("growers", Conversation.NEW, Gardens.plantsOnly(), Set::of)
                        .kind())
                .isEqualTo(Kind.VAGUE);
    }

    @Test
    void smallTalkSurvivesACatalogThatHoldsItsWords() {
        List<Table> tables = Stream.of("goods", "lots", "morning_shifts", "help_desk", "sandwich_fillings", "names")
                .map(name -> Gardens.table(name, Gardens.column("name")))
                .toList();
        View wide = View.unrestricted(new Catalog("public", tables), List.of());

        assertThat(List.of("Good morning!", "thanks a lot", "what is your name", "make me a sandwich", "I need help"))
                .allMatch(message -> ROUTER.route(message, Conversation.NEW, wide, Set::of)
                        .kind()
                        .isTalk());
    }

    @Test
    void aTableCalledTablesOutranksTheOverview() {
        View restaurant = View.unrestricted(new Catalog("public", List.of(Gardens.table("tables"))), List.of());

        assertThat(ROUTER.route("How many tables are there?", Conversation.NEW, restaurant, Set::of)
                        .kind())
                .isEqualTo(Kind.DATA);
    }

    @Test
    void anyTextGetsARouting() {
        String[] pieces = {
            "hi", " ", " ", "thanks", ",", "?", "plants", "é", "\u0301", "😀", "the", "to", "set", "\0", "ﷺ", "7", "\n"
        };
        Random random = new Random(1);
        var awaiting = new Conversation(List.of(), null, new Conversation.Clarification("?", "Which?", List.of("a")));
        for (int round = 0; round < 300; round++) {
            String text = random.ints(round == 0 ? 3000 : random.nextInt(12), 0, pieces.length)
                    .mapToObj(index -> pieces[index])
                    .collect(Collectors.joining());

            assertThat(route(text, round % 2 == 0 ? Conversation.NEW : awaiting).kind())
                    .isNotNull();
        }
    }

    private static Routing route(String message, Conversation conversation) {
        return ROUTER.route(message, conversation, Gardens.VIEW, () -> Gardens.STORED);
    }

    private static Conversation after(String intent) {
        if (intent.isEmpty()) {
            return Conversation.NEW;
        }
        var exchange =
                new Conversation.Exchange("A question", "An answer", Intent.valueOf(intent.toUpperCase(Locale.ROOT)));
        var previous = new Conversation.Previous("Growers by country", null, "SELECT 1", List.of("growers"), null);
        return new Conversation(List.of(exchange), previous, null);
    }

    private static Stream<JsonNode> cases(String file) throws IOException {
        return new TomlMapper()
                .readTree(DataFiles.text(RouterTest.class, file))
                .path("case")
                .valueStream();
    }

    private static List<String> texts(JsonNode list) {
        return list.valueStream().map(JsonNode::asText).toList();
    }
}
