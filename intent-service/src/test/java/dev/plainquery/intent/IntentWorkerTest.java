package dev.plainquery.intent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plainquery.catalog.access.Policy;
import dev.plainquery.catalog.access.View;
import dev.plainquery.events.IntentClassified;
import dev.plainquery.events.QueryConcluded;
import dev.plainquery.events.QueryEvent;
import dev.plainquery.events.query.Caller;
import dev.plainquery.events.query.Conversation;
import dev.plainquery.events.query.Intent;
import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Reply;
import dev.plainquery.events.query.Usage;
import dev.plainquery.intent.reading.Kind;
import dev.plainquery.intent.replies.SmallTalk;
import dev.plainquery.intent.routing.Router;
import dev.plainquery.intent.web.GeneralAnswers;
import dev.plainquery.model.Model;
import dev.plainquery.testing.Queries;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class IntentWorkerTest {

    private static final Router ROUTER = new Router();
    private static final String UNCLEAR = "Why is the hardiness scale so confusing to beginners?";

    private View view = Gardens.VIEW;
    private Conversation conversation = Conversation.NEW;
    private boolean dataOnly;

    @Test
    void clearMessagesCostNoModelCall() {
        FakeModel model = new FakeModel();

        assertThat(handle("Hi! How many plants are there?", model))
                .isInstanceOfSatisfying(IntentClassified.class, sent -> {
                    assertThat(sent.query().question()).isEqualTo("How many plants are there?");
                    assertThat(sent.trail().intent()).isEqualTo(Intent.SQL_QUERY);
                });
        assertThat(handle("show me the stuff", model))
                .isInstanceOfSatisfying(
                        IntentClassified.class,
                        sent -> assertThat(sent.trail().intent()).isEqualTo(Intent.AMBIGUOUS));
        assertThat(handle("hello", model).trail().intent()).isEqualTo(Intent.CASUAL_CHAT);
        assertThat(handle("Make me a sandwich", model).trail().intent()).isEqualTo(Intent.SARCASTIC_RESPONSE);
        assertThat(model.prompts()).isEmpty();
    }

    @Test
    void theModelDecidesAnUnclearMessageAndItsCallsAreCounted() {
        QueryEvent answer = handle(UNCLEAR, new FakeModel("Label: **General knowledge**", "It has two systems."));

        assertThat(answer.trail().intent()).isEqualTo(Intent.GENERAL_KNOWLEDGE);
        assertThat(answer.trail().usage()).isEqualTo(new Usage(2, 20, 4));
        assertThat(((QueryConcluded) answer).reply().text()).contains("It has two systems.", "own knowledge");
    }

    @Test
    void anUnclearMessageGoesToSqlWhenTheModelIsAbsentDownOrUndecided() {
        assertThat(handle(UNCLEAR, null)).isInstanceOf(IntentClassified.class);
        assertThat(handle(UNCLEAR, new FakeModel())).isInstanceOf(IntentClassified.class);
        assertThat(handle(UNCLEAR, new FakeModel("casual_chat or general_knowledge")))
                .isInstanceOf(IntentClassified.class);
    }

    @Test
    void theModelCannotSendToTheWebWhatMayBePrivate() {
        for (String message :
                List.of("Wer ist unser bester Kunde?", "Imogen Thistlewood resigned unexpectedly yesterday")) {
            FakeModel model = new FakeModel("general_knowledge");

            assertThat(handle(message, model)).isInstanceOf(IntentClassified.class);
            assertThat(model.prompts()).hasSize(1);
        }
    }

    @Test
    void theJudgeSeesNeitherEarlierAnswersNorWithheldTables() {
        view = Gardens.plantsOnly();
        conversation = new Conversation(
                List.of(new Conversation.Exchange("Dearest plant?", "Orchid, at 412", Intent.SQL_QUERY)), null, null);
        FakeModel model = new FakeModel("sql_query");

        handle(UNCLEAR, model);

        assertThat(model.prompts().getFirst().toString())
                .contains("plants", "Dearest plant?")
                .doesNotContain("Orchid", "growers");
    }

    @Test
    void whatDataThereIsComesFromTheCallersView() {
        assertThat(reply("What data is there?").text())
                .contains("garden has 3 tables", "- growers: name, city, country");
        assertThat(reply("What can you do?").text()).contains("plants, growers or orders");
        assertThat(reply("What can you do?").choices()).containsExactly("How many plants are there?");

        view = Gardens.plantsOnly();
        assertThat(reply("What data is there?").text()).contains("1 table that").doesNotContain("growers", "orders");

        view = Gardens.VIEW.restrictedBy(Policy.NOTHING);
        assertThat(reply("What data is there?").text()).contains("no tables");
    }

    @Test
    void aTermIsExplainedFromTheGlossary() {
        assertThat(reply("What does gross mean?").text()).contains("takings", "Money received, before refunds");
    }

    @Test
    void aRequestToChangeDataIsExplained() {
        assertThat(reply("Delete all orders").text()).contains("only reads", "nothing was changed");
    }

    @Test
    void withNoSearchAndNoModelTheReplySaysHowToTurnSearchOn() {
        assertThat(reply("Who invented the telephone?").text()).contains("PLAINQUERY_WEB_SEARCH_PROVIDER");
    }

    @Test
    void limitedToDataItTurnsDownGeneralQuestions() {
        dataOnly = true;

        assertThat(reply("Who invented the telephone?").text()).contains("only questions about the data in garden");
    }

    @Test
    void everyKindOfTalkHasAReply() {
        SmallTalk smallTalk = new SmallTalk(Optional.empty(), query -> List.of());
        Query query = Queries.asking("define takings", Gardens.CONNECTION);

        assertThat(Arrays.stream(Kind.values()).filter(Kind::isTalk))
                .allSatisfy(kind -> assertThat(
                                smallTalk.replyTo(kind, query, view).reply().text())
                        .isNotBlank()
                        .doesNotContain("{{"));
    }

    private Reply reply(String message) {
        return ((QueryConcluded) handle(message, null)).reply();
    }

    private QueryEvent handle(String message, @Nullable Model model) {
        Optional<Model> chat = Optional.ofNullable(model);
        IntentWorker worker = new IntentWorker(
                ROUTER,
                chat,
                new SmallTalk(chat, query -> List.of("How many plants are there?")),
                dataOnly ? Optional.empty() : Optional.of(new GeneralAnswers(Optional.empty(), chat)));
        Query query = Queries.asking(message, Gardens.CONNECTION, Caller.LOCAL, Queries.DEFAULT_OPTIONS, conversation);
        return worker.handle(query, view, () -> Gardens.STORED, step -> {});
    }
}
