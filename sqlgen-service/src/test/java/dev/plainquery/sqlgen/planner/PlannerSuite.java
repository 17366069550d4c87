package dev.plainquery.sqlgen.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.plainquery.catalog.ColumnProfile;
import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.catalog.GlossaryEntry;
import dev.plainquery.catalog.access.Policy;
import dev.plainquery.catalog.access.TableRule;
import dev.plainquery.catalog.access.View;
import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.events.query.Conversation;
import dev.plainquery.events.query.Reply;
import java.io.IOException;
import java.sql.SQLException;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;

/** What the planner must answer on every database, judged by the rows that come back. Each dialect inherits it. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class PlannerSuite {
    private final RulePlanner planner = new RulePlanner();
    private Bookshop shop;

    /**
     * @param rows each row's cells, parted by "|"; an answer may have more columns
     * @param declined words that the reply must hold
     * @param choices the rows that each choice gives when it is sent
     */
    record Step(
            String ask,
            @Nullable String instructions,
            @Nullable List<String> rows,
            boolean ordered,
            @Nullable String declined,
            @Nullable List<List<String>> choices,
            @Nullable String explains) {}

    /** @param commonValues by a column's name, what its profile shows */
    record Case(
            String title,
            @Nullable Map<String, List<String>> commonValues,
            @Nullable List<GlossaryEntry> glossary,
            @Nullable Integer fiscalYearStartMonth,
            @Nullable DayOfWeek firstDayOfWeek,
            @Nullable List<Step> questions,
            @Nullable List<Step> conversation) {}

    record CaseFile(List<Case> cases) {}

    /** Opens a new database that the script has been run in, once its {@code {placeholders}} are filled. */
    protected abstract Bookshop open(String script) throws SQLException;

    protected Outcome plan(PlanRequest request) {
        return planner.plan(request);
    }

    @BeforeAll
    void openShop() throws SQLException {
        shop = open(DataFiles.text(PlannerSuite.class, "bookshop.sql"));
    }

    @AfterAll
    void closeShop() {
        if (shop != null) {
            shop.close();
        }
    }

    @TestFactory
    Stream<DynamicTest> answersRightlyOrDeclines() throws IOException {
        CaseFile file = TomlMapper.builder()
                .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
                .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
                .build()
                .readValue(DataFiles.text(PlannerSuite.class, "questions.toml"), CaseFile.class);
        return file.cases().stream()
                .flatMap(each -> Stream.concat(
                        Stream.ofNullable(each.questions())
                                .flatMap(List::stream)
                                .map(step -> DynamicTest.dynamicTest(
                                        each.title() + ": " + step.ask(), () -> converse(each, List.of(step)))),
                        Stream.ofNullable(each.conversation())
                                .map(steps -> DynamicTest.dynamicTest(each.title(), () -> converse(each, steps)))));
    }

    @Test
    void everySuggestionRuns() {
        List<String> suggestions = planner.suggestions(request("", shop.view(List.of())), 8);

        assertThat(suggestions).hasSize(8).doesNotHaveDuplicates();
        for (String question : suggestions) {
            assertThat(shop.rows(((Outcome.Planned) plan(request(question, shop.view(List.of())))).sql()))
                    .as(question)
                    .isNotEmpty();
        }
    }

    @Test
    void asksWhetherTheFewestIncludeThoseWithNoneOnceTheProfileShowsSome() {
        ColumnProfile threeGenres = new ColumnProfile(0.75, 0.2, null, null, List.of(), ColumnProfile.Coverage.NONE);
        View view = shop.view(List.of(), Map.of("genre_id", threeGenres), Map.of("genres", 4L, "books", 5L));

        List<String> choices = ((Outcome.Declined) plan(request("Which genre has the fewest books?", view)))
                .reply()
                .choices();

        assertThat(choices).hasSize(2);
        assertRows((Outcome.Planned) plan(request(choices.getFirst(), view)), List.of("Drama|0"), false);
        assertRows((Outcome.Planned) plan(request(choices.getLast(), view)), List.of("Poetry|1", "Cookery|1"), false);
    }

    @Test
    void knowsNothingOfWhatAPolicyWithholds() {
        Policy policy = new Policy(
                Map.of(
                        "customers",
                        new TableRule(
                                null,
                                List.of("company"),
                                List.of("city"),
                                List.of("id", "city", "country", "company"))),
                false);
        View whole = shop.view(List.of());
        View restricted = whole.restrictedBy(policy);
        var earlier = (Outcome.Planned) plan(request("customers by company", whole));
        Conversation conversation = after("customers by company", earlier);

        assertThat(plan(request("How many customers are there?", restricted))).isInstanceOf(Outcome.Planned.class);
        for (String question : List.of(
                "How many orders are there?", "customers by company", "only in France", "customers with no city")) {
            Outcome outcome = plan(shop.request(question, null, conversation, restricted, ConnectionSettings.DEFAULTS));
            assertThat(outcome)
                    .as(question)
                    .isInstanceOfSatisfying(
                            Outcome.Declined.class,
                            declined -> assertThat(
                                            String.join(" ", declined.reply().choices()))
                                    .doesNotContain("order", "book", "company"));
        }
    }

    @Test
    void anyJumbleOfWordsIsDeclinedOrGivesSqlThatRuns() {
        List<String> words = List.of(
                ("how many,average,total,maximum,top 3,most,highest,cheapest,latest,no,not,and,or,with,of,by,per,each,in,"
                                + "their,those,what about,sorted by,descending,different,share of,over 2,between 1 and 30,5,2025,last month,month,vs,both,details,"
                                + "books,customers,orders,genre,order lines,staff,transfers,from Dover,price,title,name,city,quantity,status,revenue,sold,company,"
                                + "joined,out of print,France,Travel,cancelled,Mira,'o''x',contains,missing,?,which,who,when,is,average,above average")
                        .split(",", -1));
        Random random = new Random(4);
        View view = shop.view(List.of());
        Conversation conversation = Conversation.NEW;
        int answered = 0;
        for (int round = 0; round < 1000; round++) {
            String question = random.ints(1 + random.nextInt(6), 0, words.size())
                    .mapToObj(words::get)
                    .collect(Collectors.joining(" "));
            PlanRequest request = shop.request(question, null, conversation, view, ConnectionSettings.DEFAULTS);
            String context = question + " after " + conversation.previous();
            Outcome outcome = assertDoesNotThrow(() -> plan(request), context);
            if (outcome instanceof Outcome.Planned planned) {
                assertDoesNotThrow(() -> shop.rows(planned.sql()), context + "\n" + planned.sql());
                conversation = after(question, planned);
                answered++;
            }
        }
        assertThat(answered).isGreaterThan(100);
    }

    private void converse(Case each, List<Step> steps) {
        Map<String, ColumnProfile> profiles = new HashMap<>();
        Objects.requireNonNullElse(each.commonValues(), Map.<String, List<String>>of())
                .forEach((column, values) -> profiles.put(
                        column, new ColumnProfile(0.5, 0, null, null, values, ColumnProfile.Coverage.ALL)));
        View view = shop.view(Objects.requireNonNullElse(each.glossary(), List.of()), profiles, Map.of());
        ConnectionSettings usual = ConnectionSettings.DEFAULTS;
        ConnectionSettings settings = new ConnectionSettings(
                usual.shareWithModel(),
                usual.timeZone(),
                Objects.requireNonNullElse(each.fiscalYearStartMonth(), 1),
                Objects.requireNonNullElse(each.firstDayOfWeek(), DayOfWeek.MONDAY),
                null,
                Set.of(),
                null,
                Set.of(),
                Map.of(),
                null);
        Conversation conversation = Conversation.NEW;
        for (Step step : steps) {
            Conversation before = conversation;
            switch (plan(shop.request(step.ask(), step.instructions(), before, view, settings))) {
                case Outcome.Planned planned -> {
                    assertThat(step.rows())
                            .as("%s was answered by%n%s", step.ask(), planned.sql())
                            .isNotNull();
                    assertRows(planned, Objects.requireNonNull(step.rows()), step.ordered());
                    assertThat(planned.explanation()).contains(Objects.toString(step.explains(), ""));
                    conversation = after(step.ask(), planned);
                }
                case Outcome.Declined(Reply reply) -> {
                    assertThat(step.declined())
                            .as("%s was declined: %s", step.ask(), reply)
                            .isNotNull();
                    assertThat(reply.text()).contains(step.declined());
                    List<Outcome> chosen = reply.choices().stream()
                            .map(choice -> plan(shop.request(choice, null, before, view, settings)))
                            .toList();
                    assertThat(chosen)
                            .as("the choices of %s", reply)
                            .isNotEmpty()
                            .allMatch(Outcome.Planned.class::isInstance);
                    if (step.choices() != null) {
                        assertThat(chosen).as("%s", reply).hasSameSizeAs(step.choices());
                        IntStream.range(0, chosen.size())
                                .forEach(index -> assertRows(
                                        (Outcome.Planned) chosen.get(index),
                                        Objects.requireNonNull(step.choices()).get(index),
                                        false));
                    }
                    conversation = new Conversation(
                            List.of(),
                            before.previous(),
                            new Conversation.Clarification(step.ask(), reply.text(), reply.choices()));
                }
            }
        }
    }

    private void assertRows(Outcome.Planned planned, List<String> expected, boolean ordered) {
        List<List<String>> rows = shop.rows(planned.sql());
        List<String> matched = rows.stream()
                .map(row -> expected.stream()
                        .filter(cells -> holdsInOrder(row, cells))
                        .findFirst()
                        .orElse(String.join("|", row)))
                .toList();
        if (ordered) {
            assertThat(matched).as(planned.sql()).isEqualTo(expected);
        } else {
            assertThat(matched).as(planned.sql()).containsExactlyInAnyOrderElementsOf(expected);
        }
    }

    private static boolean holdsInOrder(List<String> row, String cells) {
        List<String> wanted = new ArrayList<>(List.of(cells.split("\\|", -1)));
        row.forEach(cell -> {
            if (!wanted.isEmpty() && wanted.getFirst().equals(cell)) {
                wanted.removeFirst();
            }
        });
        return wanted.isEmpty();
    }

    private PlanRequest request(String question, View view) {
        return shop.request(question, null, Conversation.NEW, view, ConnectionSettings.DEFAULTS);
    }

    private static Conversation after(String question, Outcome.Planned planned) {
        return new Conversation(
                List.of(),
                new Conversation.Previous(question, planned.meaning(), planned.sql(), List.of(), planned.plan()),
                null);
    }
}
