package dev.plainquery.sqlgen.mending;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plainquery.catalog.ConnectionSettings.Sharing;
import dev.plainquery.events.QueryConcluded;
import dev.plainquery.events.QueryEvent;
import dev.plainquery.events.QueryPaused;
import dev.plainquery.events.SqlGenerated;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.Failure;
import dev.plainquery.events.errors.SqlError;
import dev.plainquery.events.errors.SqlErrorKind;
import dev.plainquery.events.query.Attempt;
import dev.plainquery.events.query.Author;
import dev.plainquery.events.query.Checkpoint;
import dev.plainquery.events.query.Draft;
import dev.plainquery.events.query.Fix;
import dev.plainquery.events.query.Intent;
import dev.plainquery.events.query.Mending;
import dev.plainquery.events.query.Strategy;
import dev.plainquery.events.query.Trail;
import dev.plainquery.events.query.Warning;
import dev.plainquery.sqlgen.FakeModel;
import dev.plainquery.sqlgen.Scene;
import dev.plainquery.sqlgen.lessons.Advice;
import dev.plainquery.sqlgen.writing.SqlModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class MenderTest {
    private static final String GOOD = "SELECT sum(eur) FROM sale";
    private static final String CAST = "SELECT sum(units::numeric) FROM sale";
    private static final String BONN = "SELECT count(*) FROM sale WHERE town = 'Bonn'";

    private final Scene scene = new Scene();
    private String question = "What is the weight of all sales?";
    private Trail trail = Trail.start(Intent.SQL_QUERY);
    private Draft draft = Draft.byUser("");
    private Advice advice = Advice.NONE;
    private FakeModel model = new FakeModel(GOOD);

    @Test
    void givesTheModelEveryAttemptAndTheColumnsNearAnUnknownName() {
        start("SELECT sum(grams) FROM sale");
        model = new FakeModel(
                "SELECT sum(unit_count) FROM sale", "Diagnosis: It is called units.\nConfidence: 0.95\n" + GOOD);
        fail(SqlErrorKind.UNKNOWN_COLUMN, "no column grams", "grams");
        mend();
        fail(SqlErrorKind.UNKNOWN_COLUMN, "no column unit_count", "unit_count");
        advice = new Advice(List.of(), List.of("Weights were never stored."), Set.of(), null, false);
        mend();
        assertThat(model.prompt(1))
                .contains(
                        question,
                        "no column grams",
                        "no column unit_count",
                        "like \"unit_count\": sale.units",
                        "Weights were never stored.");
        assertThat(draft.mending()).isEqualTo(new Mending(Strategy.FIX_DIRECTLY, "It is called units.", 0.95));
        assertThat(draft.warnings()).isEmpty();
    }

    @Test
    void escalatesOnUnreadableValuesAndThenGivesUpHelpfully() {
        start(CAST);
        model = new FakeModel(CAST + " a", CAST + " b", CAST + " c", "analysis", "fields", CAST + " d");
        List<Strategy> strategies = new ArrayList<>();
        for (int attempt = 1; attempt < 5; attempt++) {
            fail(SqlErrorKind.UNREADABLE_VALUE, "not a number");
            mend();
            strategies.add(draft.mending().strategy());
            assertThat(draft.warnings()).hasSize(attempt < 3 ? 0 : 1);
        }
        assertThat(strategies).containsExactly(Strategy.values());
        fail(SqlErrorKind.UNREADABLE_VALUE, "not a number");
        Failure failure = ((QueryConcluded) mend()).error();
        assertThat(failure.code()).isEqualTo(ErrorCode.ATTEMPTS_EXHAUSTED);
        assertThat(failure.message()).contains("5 attempts", "not a number");
        assertThat(failure.hint()).contains("sale.");
    }

    @Test
    void saysThatDataWasLeftOutWhateverTheStrategy() {
        start(CAST);
        model = new FakeModel(CAST + " WHERE units ~ '^[0-9]+$'");
        fail(SqlErrorKind.UNREADABLE_VALUE, "not a number");
        mend();
        assertThat(draft.warnings()).extracting(Warning::code).containsExactly(Warning.Code.DATA_LEFT_OUT);
    }

    @Test
    void startsWithTheStrategyThatHasWorkedBefore() {
        start(CAST);
        advice = new Advice(List.of(), List.of(), Set.of(), Strategy.CONVERT_TYPES, false);
        fail(SqlErrorKind.UNREADABLE_VALUE, "not a number");
        mend();
        assertThat(draft.mending().strategy()).isEqualTo(Strategy.CONVERT_TYPES);
    }

    @Test
    void rethinksAfterARepeatAndStopsAfterAnother() {
        start("SELECT sum(grams) FROM sale");
        model = new FakeModel("select SUM(grams)\nfrom sale;");
        fail(SqlErrorKind.UNKNOWN_COLUMN, "no column grams", "grams");
        QueryConcluded concluded = (QueryConcluded) mend();
        assertThat(concluded.error().code()).isEqualTo(ErrorCode.ATTEMPTS_EXHAUSTED);
        assertThat(concluded.trail().usage().modelCalls()).isEqualTo(6);
        assertThat(model.prompt(1)).contains("start afresh", "no column grams");
    }

    @Test
    void triesThePlannersQueryOnceBeforeRethinking() {
        question = "How many sales are there?";
        start("SELECT count(grams) FROM sale");
        model = new FakeModel("SELECT count(grams) FROM sale");
        fail(SqlErrorKind.UNKNOWN_COLUMN, "no column grams", "grams");
        mend();
        assertThat(draft.writtenBy()).isEqualTo(Author.RULES);
        assertThat(trail.usage().modelCalls()).isEqualTo(1);
        fail(SqlErrorKind.OTHER, "refused");
        assertThat(((QueryConcluded) mend()).error().code()).isEqualTo(ErrorCode.ATTEMPTS_EXHAUSTED);
    }

    @Test
    void asksForHelpBeforeGivingUpAndUsesIt() {
        scene.checkpoints = Set.of(Checkpoint.ERROR);
        start("SELECT sum(grams) FROM sale");
        model = new FakeModel("SELECT sum(grams) FROM sale");
        fail(SqlErrorKind.UNKNOWN_COLUMN, "no column grams", "grams");
        QueryPaused paused = (QueryPaused) mend();
        assertThat(paused.message()).contains("sum(grams)", "no column grams");

        trail = paused.trail()
                .withGuidance("Use eur")
                .withApprovals(new Trail.Approvals(Set.of(Checkpoint.ERROR), null));
        model = new FakeModel(GOOD);
        mend();
        assertThat(model.prompt(0)).contains("Use eur");
        assertThat(draft.candidates()).containsExactly(GOOD);
    }

    @Test
    void asksForHelpBeforeTheLastAttempt() {
        scene.checkpoints = Set.of(Checkpoint.ERROR);
        start("SELECT a");
        model = new FakeModel("SELECT b", "SELECT c", "SELECT d");
        for (int attempt = 1; attempt < 4; attempt++) {
            fail(SqlErrorKind.UNKNOWN_COLUMN, "error " + attempt);
            assertThat(mend()).isInstanceOf(SqlGenerated.class);
        }
        fail(SqlErrorKind.UNKNOWN_COLUMN, "error 4");
        assertThat(mend()).isInstanceOf(QueryPaused.class);
    }

    @Test
    void answersAUsersSqlWithItsOwnErrorWhenNoModelHelps() {
        question = "";
        draft = Draft.byUser("SELECT grams FROM sale");
        fail(SqlErrorKind.UNKNOWN_COLUMN, "no column grams", "grams");
        for (Optional<SqlModel> each : List.of(
                Optional.<SqlModel>empty(), new FakeModel().asSqlModel(), new FakeModel("CANNOT: no").asSqlModel())) {
            QueryEvent ending =
                    new Mender(Scene.rules()).mend(scene.job(question, trail), draft, each, error -> advice);
            assertThat(((QueryConcluded) ending).error().message()).isEqualTo("no column grams");
        }
    }

    @Test
    void keepsStoredValuesFromAModelThatMayReadOnlyTheSchema() {
        scene.sharing = Sharing.SCHEMA;
        start(CAST + " WHERE town = 'malmo'");
        SqlError error = new SqlError(
                SqlErrorKind.UNREADABLE_VALUE,
                new Failure(ErrorCode.INVALID_SQL, "cannot read \"n/a\"", null),
                List.of(),
                "cannot read a value");
        trail = trail.withAttempt(new Attempt(
                CAST + " WHERE town = 'Malmö'", error, List.of(new Fix(Fix.Kind.LITERAL, "malmo", "Malmö")), null));
        mend();
        assertThat(model.prompt(0)).contains("cannot read a value", "'malmo'").doesNotContain("n/a", "Malmö");
    }

    @Test
    void keepsBackAStoredSpellingThatHoldsAQuote() {
        scene.sharing = Sharing.SCHEMA;
        start(CAST + " WHERE town = 'l''aquila'");
        SqlError error = SqlError.of(SqlErrorKind.OTHER, new Failure(ErrorCode.INVALID_SQL, "no", null), List.of());
        Fix respelt = new Fix(Fix.Kind.LITERAL, "l'aquila", "L'Aquila");
        trail = trail.withAttempt(new Attempt(CAST + " WHERE town = 'L''Aquila'", error, List.of(respelt), null));
        mend();
        assertThat(model.prompt(0)).contains("'l''aquila'").doesNotContain("Aquila");
    }

    @Test
    void sendsASuspectQueryAgainWhenTheModelRepeatsItDeclinesOrIsAway() {
        start(BONN);
        fail(SqlErrorKind.SUSPECT, "No town is 'Bonn'.", "Bonn");
        for (FakeModel each : List.of(new FakeModel(BONN + ";"), new FakeModel("CANNOT: no"), new FakeModel())) {
            model = each;
            assertThat(((SqlGenerated) mend()).draft().candidates()).containsExactly(BONN);
            assertThat(model.prompts()).hasSizeLessThan(2);
        }
    }

    @Test
    void saysSoWhenTheModelSwapsAValue() {
        start(BONN);
        fail(SqlErrorKind.SUSPECT, "No such town; there is Bern.", "Bonn");
        model = new FakeModel(BONN.replace("Bonn", "Bern"));
        mend();
        assertThat(model.prompt(0)).contains("there is Bern");
        assertThat(draft.warnings()).singleElement().satisfies(warning -> {
            assertThat(warning.code()).isEqualTo(Warning.Code.VALUE_SWAPPED);
            assertThat(warning.message()).contains("\"Bonn\"", "\"Bern\"");
        });
    }

    @Test
    void goesBackToASuspectQueryWhenTheBetterOneFails() {
        start(BONN);
        fail(SqlErrorKind.SUSPECT, "No town is 'Bonn'.", "Bonn");
        model = new FakeModel("SELECT count(*) FROM sale WHERE city = 'Bern'");
        mend();
        fail(SqlErrorKind.UNKNOWN_COLUMN, "no column city", "city");
        mend();
        assertThat(draft.candidates()).containsExactly(BONN);
        assertThat(draft.warnings()).isEmpty();
        assertThat(model.prompts()).hasSize(1);
    }

    private void start(String sql) {
        draft = new Draft(List.of(sql), Author.MODEL, false, Draft.Reading.UNKNOWN, null, List.of());
    }

    /** As the executor would. */
    private void fail(SqlErrorKind kind, String message, String... names) {
        SqlError error = SqlError.of(kind, new Failure(ErrorCode.INVALID_SQL, message, null), List.of(names));
        trail = trail.withAttempt(new Attempt(draft.candidates().getFirst(), error, List.of(), draft.mending()));
    }

    private QueryEvent mend() {
        QueryEvent next =
                new Mender(Scene.rules()).mend(scene.job(question, trail), draft, model.asSqlModel(), error -> advice);
        if (next instanceof SqlGenerated generated) {
            draft = generated.draft();
            trail = generated.trail();
        }
        return next;
    }
}
