package dev.plainquery.sqlgen.lessons;

import static dev.plainquery.sqlgen.lessons.Classroom.ADMINISTRATOR;
import static dev.plainquery.sqlgen.lessons.Classroom.ANN;
import static dev.plainquery.sqlgen.lessons.Classroom.BEN;
import static dev.plainquery.sqlgen.lessons.Classroom.OTHER_TENANT;
import static dev.plainquery.sqlgen.lessons.Classroom.TOTAL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.catalog.GlossaryEntry;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.Failure;
import dev.plainquery.events.errors.SqlError;
import dev.plainquery.events.errors.SqlErrorKind;
import dev.plainquery.events.query.Strategy;
import dev.plainquery.sqlgen.Schemas;
import dev.plainquery.store.lessons.Lesson;
import dev.plainquery.store.lessons.Standing;
import java.time.DayOfWeek;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class AdviceTest {
    private final Classroom room = new Classroom();

    @Test
    void examplesAreSimilarDistinctAndVerifiedFirst() {
        for (int limit = 0; limit < 3_000; limit++) {
            observe("Total sales above " + limit, TOTAL + " WHERE eur > " + limit);
        }
        verify("Total sales by town", "SELECT town, sum(eur) FROM sale GROUP BY town");
        verify("Highest wage", "SELECT max(wage) FROM payroll");

        assertThat(room.advice(ADMINISTRATOR, "Total sales above 5000").examples())
                .extracting(Advice.Example::question)
                .containsExactly("Total sales by town", "Total sales above 2999");
    }

    @Test
    void aFarCloserObservedExampleIsNotCrowdedOutByVerifiedOnes() {
        observe("Total sales above average", TOTAL + " WHERE eur > (SELECT avg(eur) FROM sale)");
        verify("Total sales by town", "SELECT town, sum(eur) FROM sale GROUP BY town");
        verify("Total sales sorted", TOTAL + " ORDER BY 1 DESC");
        verify("Total sales rounded", "SELECT round(sum(eur), -2) FROM sale");

        assertThat(room.advice(ADMINISTRATOR, "Average above total sales").examples())
                .extracting(Advice.Example::verified)
                .containsExactly(true, true, false);
    }

    @Test
    void aLessonThatIsReplacedManyTimesIsFoundOnceAndAsItStands() {
        for (int limit = 0; limit < 2_500; limit++) {
            observe("Total sales", TOTAL + " WHERE eur > " + limit);
        }

        assertThat(room.advice(ADMINISTRATOR, "Total sales by town").examples())
                .extracting(Advice.Example::sql)
                .containsExactly(TOTAL + " WHERE eur > 2499");
    }

    @Test
    void furtherExamplesMustFitTheBudget() {
        String padding = " AND eur > 0".repeat(30);
        observe("Total sales by town", "SELECT town, sum(eur) FROM sale WHERE true" + padding + " GROUP BY town");
        observe("Total sales overall", TOTAL + " WHERE true" + padding);

        assertThat(room.advice(ADMINISTRATOR, "Total sales").examples()).hasSize(1);
    }

    @Test
    void aRestrictedCallerGetsOnlyVerifiedExamplesThatGiveNothingAway() {
        observe("Total sales overall", TOTAL);
        verify("Total sales to Quillfeather", TOTAL + " WHERE id = 3");
        verify("Total sales in Zug", TOTAL + " WHERE town = 'Zug'");
        verify("Total sales against wages", "SELECT sum(eur) / (SELECT sum(wage) FROM payroll) FROM sale");
        verify("Total sales at risk", "SELECT avg(eur) FROM sale");
        verify("Total sales by town", "SELECT town, sum(eur) FROM sale GROUP BY town");
        room.teach(OTHER_TENANT, Standing.VERIFIED, room.solution("Total sales counted", "SELECT count(*) FROM sale"));
        room.teach(BEN, Standing.OBSERVED, room.solution("Total sales, largest", "SELECT max(eur) FROM sale"));

        assertThat(room.advice(ANN, "Total sales").examples())
                .extracting(Advice.Example::question)
                .containsExactly("Total sales by town");
    }

    @Test
    void valuesAreBlankedWhenOnlyTheSchemaIsShared() {
        String sql = "SELECT date_trunc('month', now()), sum(eur) FROM sale WHERE town = 'Oslo'";
        verify("Monthly sales in oslo", sql);
        verify("Monthly sales in the capital", TOTAL + " WHERE town = 'Bern'");
        room.teach(
                ADMINISTRATOR,
                Standing.VERIFIED,
                new Lesson.FailedAttempt(
                        "Monthly sales in Riga", "", TOTAL + " WHERE town = 'Rīga City'", "Wrong.", true));
        assertThat(room.advice(ADMINISTRATOR, "Monthly sales in Riga").toString())
                .contains("Oslo", "Bern", "City");

        room.settings = new ConnectionSettings(
                ConnectionSettings.Sharing.SCHEMA,
                ZoneId.of("UTC"),
                1,
                DayOfWeek.MONDAY,
                null,
                Set.of(),
                null,
                Set.of(),
                Map.of(),
                null);
        Advice advice = room.advice(ADMINISTRATOR, "Monthly sales in Riga");

        assertThat(advice.examples())
                .containsExactly(new Advice.Example("Monthly sales in …", sql.replace("Oslo", "…"), true));
        assertThat(advice.notes()).isEmpty();
    }

    @Test
    void aPersonalValueIsBlankedByDefault() {
        observe("Name of the customer a@example.org", "SELECT name FROM customer WHERE email = 'a@example.org'");

        assertThat(room.advice(ADMINISTRATOR, "Name of the customer b@example.org")
                        .examples())
                .containsExactly(new Advice.Example(
                        "Name of the customer …", "SELECT name FROM customer WHERE email = '…'", false));
    }

    @Test
    void aTermBearsOnlyOnQuestionsThatUseIt() {
        room.teach(ADMINISTRATOR, Standing.OBSERVED, new Lesson.ColumnMapping("net revenue", "payroll", "wage"));
        room.teach(ADMINISTRATOR, Standing.VERIFIED, new Lesson.ColumnMapping("net revenue", "sale", "eur"));
        Advice advice = room.advice(ADMINISTRATOR, "Net revenues by town");

        assertThat(advice.notes()).containsExactly("\"net revenue\" means sale.eur.");
        assertThat(advice.tables()).containsExactly(Schemas.name("sale"));
        assertThat(room.advice(ADMINISTRATOR, "Gross revenue by town").notes()).isEmpty();
    }

    @Test
    void theGlossaryOutranksAnObservedTerm() {
        room.teach(ADMINISTRATOR, Standing.OBSERVED, new Lesson.TableRelationship("client", "customer"));
        assertThat(room.advice(ADMINISTRATOR, "How many clients?").notes()).hasSize(1);

        room.glossary = List.of(new GlossaryEntry("1", "account", "A paying firm", List.of("clients"), null, null));
        assertThat(room.advice(ADMINISTRATOR, "How many clients?").notes()).isEmpty();
    }

    @Test
    void anErrorGetsTheCorrectionOfItsNameAndTheStrategyThatWorksBest() {
        room.teach(ADMINISTRATOR, Standing.OBSERVED, new Lesson.NameCorrection("total_amount", "eur", "sale"));
        room.teach(ADMINISTRATOR, Standing.OBSERVED, new Lesson.NameCorrection("salary", "wage", "payroll"));
        room.teach(
                ADMINISTRATOR,
                Standing.OBSERVED,
                new Lesson.FixStrategy(SqlErrorKind.UNKNOWN_COLUMN, Strategy.FIX_DIRECTLY, "", 1, 1));
        room.teach(
                ADMINISTRATOR,
                Standing.OBSERVED,
                new Lesson.FixStrategy(SqlErrorKind.UNKNOWN_COLUMN, Strategy.RETHINK, "", 9, 10));
        room.teach(
                ADMINISTRATOR,
                Standing.OBSERVED,
                new Lesson.FixStrategy(SqlErrorKind.SYNTAX, Strategy.CONVERT_TYPES, "", 99, 99));
        SqlError error = SqlError.of(
                SqlErrorKind.UNKNOWN_COLUMN,
                new Failure(ErrorCode.INVALID_SQL, "", null),
                List.of("s.\"TotalAmount\""));

        Advice advice = room.lessons.forError(room.query(ADMINISTRATOR, "Anything"), room.snapshot(), error);

        assertThat(advice.notes())
                .containsExactly(
                        "Write the column sale.eur, not total_amount.",
                        "For this kind of error, \"rethink\" worked 9 of 10 times.");
        assertThat(advice.strategy()).isEqualTo(Strategy.RETHINK);
    }

    private void observe(String question, String sql) {
        room.teach(ADMINISTRATOR, Standing.OBSERVED, room.solution(question, sql));
    }

    private void verify(String question, String sql) {
        room.teach(ADMINISTRATOR, Standing.VERIFIED, room.solution(question, sql));
    }
}
