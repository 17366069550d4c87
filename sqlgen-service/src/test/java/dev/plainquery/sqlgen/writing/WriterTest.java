package dev.plainquery.sqlgen.writing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plainquery.catalog.ConnectionSettings.Sharing;
import dev.plainquery.catalog.GlossaryEntry;
import dev.plainquery.catalog.access.Policy;
import dev.plainquery.catalog.access.TableRule;
import dev.plainquery.events.QueryConcluded;
import dev.plainquery.events.QueryEvent;
import dev.plainquery.events.QueryPaused;
import dev.plainquery.events.SqlGenerated;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.query.Author;
import dev.plainquery.events.query.Caller;
import dev.plainquery.events.query.Checkpoint;
import dev.plainquery.events.query.Conversation;
import dev.plainquery.events.query.Draft;
import dev.plainquery.events.query.Effort;
import dev.plainquery.events.query.Intent;
import dev.plainquery.events.query.Stage;
import dev.plainquery.events.query.Status;
import dev.plainquery.events.query.Trail;
import dev.plainquery.sqlgen.FakeModel;
import dev.plainquery.sqlgen.Scene;
import dev.plainquery.sqlgen.Schemas;
import dev.plainquery.sqlgen.lessons.Advice;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WriterTest {
    private static final String SQL = "SELECT sum(eur) FROM sale";
    private static final Conversation AFTER_RIGA = new Conversation(
            List.of(new Conversation.Exchange("Total sales in Riga", "They total 4,711.", Intent.SQL_QUERY)),
            new Conversation.Previous("Total sales in Riga", null, SQL + " WHERE town = 'Riga'", List.of("sale"), null),
            null);

    private final Scene scene = new Scene();
    private FakeModel model = new FakeModel(SQL);
    private Trail trail = Trail.start(Intent.SQL_QUERY);
    private Advice advice = Advice.NONE;
    private Optional<Draft> memory = Optional.empty();

    @Test
    void writesWithOneCallAndSaysWhatWasOffered() {
        SqlGenerated generated = (SqlGenerated) write("What is the turnover?");
        assertThat(generated.draft().candidates()).containsExactly(SQL);
        assertThat(generated.draft().writtenBy()).isEqualTo(Author.MODEL);
        assertThat(generated.draft().reading().meaning()).isEqualTo("What is the turnover?");
        assertThat(generated.trail().usage().modelCalls()).isEqualTo(1);
        assertThat(generated.trail().offer().tables()).containsExactly("category", "sale");
        assertThat(generated.trail().offer().schemaTokens()).isPositive();
        assertThat(scene.stages).containsExactly(Stage.RESEARCH, Stage.DESIGN);
    }

    @Test
    void keepsWhatDiffersBetweenQuestionsOutOfThePromptsFirstPart() {
        scene.store("sale", "town", "Oslo", "Malmö");
        scene.glossary.add(new GlossaryEntry("1", "turnover", "Money taken", List.of("takings"), "sale", "sum(eur)"));
        scene.glossary.add(new GlossaryEntry("2", "churn", "Customers lost", List.of(), null, null));
        write("Anything?");
        scene.instructions = "Round to whole euros";
        trail = trail.withGuidance("Leave out returns");
        advice = new Advice(
                List.of(new Advice.Example("Sales in all", SQL, true)),
                List.of("Units are text."),
                Set.of(),
                null,
                false);
        write("Takings in malmo");
        assertThat(model.prompts().get(1).system())
                .isEqualTo(model.prompts().getFirst().system())
                .contains(
                        "PostgreSQL",
                        "April",
                        "Sunday",
                        "EUR",
                        "category_id int FK category(id)",
                        "town text ['Oslo','Malmö']");
        assertThat(model.prompts().get(1).user())
                .contains(
                        "2027-01-01",
                        "sale.town = 'Malmö'",
                        "Money taken",
                        "Round to whole euros",
                        "Leave out returns",
                        "Sales in all",
                        "Units are text.")
                .doesNotContain("churn");
    }

    @Test
    void pointsAtTheExactValueAndNotAtLongerOnesBesideIt() {
        scene.store("sale", "town", "York", "New York");
        write("Why did sales in York fall?");
        assertThat(model.prompts().getFirst().user()).contains("= 'York'").doesNotContain("New York");
    }

    @Test
    void sendsNoValueWhereOnlyTheSchemaIsShared() {
        scene.store("sale", "town", "Oslo", "Malmö");
        scene.sharing = Sharing.SCHEMA;
        write("Sales in malmo");
        assertThat(model.prompt(0)).contains("town text").doesNotContain("Oslo", "Malmö");
    }

    @Test
    void showsTheQueryThatFeedbackIsAboutWithOnlyTheValuesThatAreShared() {
        String shown = SQL + " WHERE town IN ('Riga', 'Greater Oslo')";
        trail = trail.withApprovals(new Trail.Approvals(Set.of(), shown)).withGuidance("Leave out returns");
        scene.sharing = Sharing.SCHEMA;
        write("Sales in Riga and the capital");
        assertThat(model.prompt(0))
                .contains(SQL + " WHERE town IN ('Riga', '…')")
                .doesNotContain("Oslo");
    }

    @Test
    void showsARestrictedCallersModelNothingBeyondTheirView() {
        scene.store("sale", "town", "Quillfeather", "Riga");
        scene.policies.put(
                "seller",
                new Policy(
                        Map.of(
                                "sale",
                                new TableRule("id = :id", List.of("units"), List.of(), List.of("id", "town", "eur"))),
                        false));
        scene.caller = new Caller("key:1", "one", null, "seller", null);
        write("Sales in quilfeather");
        assertThat(model.prompt(0)).contains("sale(").doesNotContain("Quillfeather", "Riga", "category", "units");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Only 2026",
                "What about Oslo?",
                "by category",
                "Which of those sales were in May?",
                "How many are there?",
                "List the sales",
                "それを月別に"
            })
    void givesAFollowUpTheConversationAndNoMeaning(String question) {
        scene.conversation = AFTER_RIGA;
        assertThat(((SqlGenerated) write(question)).draft().reading().meaning()).isNull();
        assertThat(model.prompt(0))
                .contains("Total sales in Riga", "WHERE town = 'Riga'")
                .doesNotContain("4,711");
    }

    @ParameterizedTest
    @ValueSource(strings = {"How many categories are there?", "Total sales by town this year", "List the categories"})
    void letsAQuestionThatStandsAloneInheritNothing(String question) {
        scene.conversation = AFTER_RIGA;
        assertThat(((SqlGenerated) write(question)).draft().reading().meaning()).isEqualTo(question);
        assertThat(model.prompt(0)).doesNotContain("Riga");
    }

    @Test
    void quotesEarlierAnswersOnlyWhereRowsAreShared() {
        scene.conversation = AFTER_RIGA;
        scene.sharing = Sharing.ROWS;
        write("Only 2026");
        assertThat(model.prompt(0)).contains("4,711");
    }

    @Test
    void answersFromMemoryWithoutTheModel() {
        memory = Optional.of(new Draft(List.of(SQL), Author.MEMORY, true, Draft.Reading.UNKNOWN, null, List.of()));
        assertThat(((SqlGenerated) write("Turnover")).draft().writtenBy()).isEqualTo(Author.MEMORY);
        assertThat(model.prompts()).isEmpty();
    }

    @Test
    void asksAgainWithMoreRoomAfterAReplyThatWasCutOff() {
        model = new FakeModel("SELECT 1" + FakeModel.CUT_OFF, SQL);
        assertThat(((SqlGenerated) write("Turnover")).draft().candidates()).containsExactly(SQL);
        assertThat(model.prompts().get(1).mostOutputTokens())
                .isGreaterThan(model.prompts().get(0).mostOutputTokens());
        assertThat(model.prompts())
                .extracting(prompt -> prompt.temperature() > 0)
                .containsExactly(false, true);
    }

    @Test
    void failsWhenEveryReplyIsCutOff() {
        model = new FakeModel("SELECT 1" + FakeModel.CUT_OFF);
        QueryConcluded concluded = (QueryConcluded) write("Why did sales fall?");
        assertThat(concluded.error().message()).contains("cut off");
        assertThat(concluded.error().code()).isEqualTo(ErrorCode.INVALID_SQL);
        assertThat(concluded.trail().usage().modelCalls()).isEqualTo(2);
    }

    @Test
    void passesTheModelsQuestionOnToTheUser() {
        model = new FakeModel("ASK: Which year?");
        QueryConcluded concluded = (QueryConcluded) write("Sales in that odd year");
        assertThat(concluded.status()).isEqualTo(Status.NEEDS_CLARIFICATION);
        assertThat(concluded.reply().text()).isEqualTo("Which year?");
    }

    @Test
    void answersByRulesWhileTheModelIsAwayAndFailsTheRest() {
        model = new FakeModel();
        assertThat(((SqlGenerated) write("How many sales are there?")).draft().writtenBy())
                .isEqualTo(Author.RULES);
        assertThat(((QueryConcluded) write("Why did sales fall?")).error().code())
                .isEqualTo(ErrorCode.MODEL_UNAVAILABLE);
    }

    @Test
    void shrinksThePromptToAModelsWindowAndKeepsTheTableThatIsNeeded() {
        scene.catalog = Schemas.catalog(Stream.concat(
                        IntStream.range(0, 150).mapToObj(number -> "filler_" + number + ": id, label, made_on date"),
                        Stream.of("sale: id, eur integer"))
                .toArray(String[]::new));
        model.withWindow(1200);
        assertThat(write("Total of sales").trail().offer().tables())
                .contains("sale")
                .hasSizeLessThan(100);
    }

    @Test
    void showsThePlanBeforeAnySqlIsWrittenAndOnlyOnce() {
        scene.store("category", "name", "Tea");
        scene.checkpoints = Set.of(Checkpoint.PLAN);
        QueryPaused paused = (QueryPaused) write("Why did sales of tea fall?");
        assertThat(paused.checkpoint()).isEqualTo(Checkpoint.PLAN);
        assertThat(paused.message()).contains("category.name = 'Tea'", "sale.category_id = category.id");
        assertThat(model.prompts()).isEmpty();
        trail = trail.withApprovals(new Trail.Approvals(Set.of(Checkpoint.PLAN), null));
        assertThat(write("Why did sales of tea fall?")).isInstanceOf(SqlGenerated.class);
    }

    @Test
    void analysesMapsAndThenWritesSeveralCandidatesWhenThorough() {
        scene.effort = Effort.THOROUGH;
        model = new FakeModel("Groupings: town", "- place = `SALE.Town`\nday = sale.sold_at", SQL);
        SqlGenerated generated = (SqlGenerated) write("Turnover by place");
        assertThat(generated.draft().candidates()).hasSize(3);
        assertThat(generated.trail().usage().modelCalls()).isEqualTo(5);
        assertThat(model.prompt(1)).contains("Groupings: town");
        assertThat(model.prompt(4))
                .contains("place = sale.town", "not sale.sold_at, which does not exist; perhaps sale.sold_on");
    }

    @Test
    void letsTheModelCorrectThePlannersDraft() {
        Draft draft = ((SqlGenerated) write("How many sales are there?")).draft();
        assertThat(model.prompt(0)).contains(planned("How many sales are there?"));
        assertThat(draft.candidates()).containsExactly(SQL);
        assertThat(draft.reading().plan()).isNull();
    }

    @Test
    void keepsThePlanOfADraftThatTheModelRepeats() {
        model = new FakeModel(planned("How many sales are there?").toUpperCase(Locale.ROOT) + ";");
        Draft draft = ((SqlGenerated) write("How many sales are there?")).draft();
        assertThat(draft.writtenBy()).isEqualTo(Author.MODEL);
        assertThat(draft.reading().plan()).isNotNull();
    }

    @Test
    void offersNoDraftOnceAPersonHasCalledAnAnswerWrong() {
        advice = new Advice(List.of(), List.of(), Set.of(), null, true);
        write("How many sales are there?");
        assertThat(model.prompt(0)).doesNotContain(planned("How many sales are there?"));
    }

    @Test
    void showsTheDraftToOneCandidateWhenThorough() {
        scene.effort = Effort.THOROUGH;
        String planned = planned("How many sales are there?");
        model = new FakeModel("analysis", "fields", planned);
        assertThat(((SqlGenerated) write("How many sales are there?")).draft().candidates())
                .hasSize(4);
        assertThat(model.prompts())
                .filteredOn(prompt -> prompt.user().contains(planned))
                .hasSize(1);
    }

    private String planned(String question) {
        return Scene.rules()
                .proposal(scene.job(question, trail))
                .orElseThrow()
                .planned()
                .sql();
    }

    private QueryEvent write(String question) {
        return new Writer(Scene.rules())
                .write(scene.job(question, trail), model.asSqlModel(), () -> memory, () -> advice);
    }
}
