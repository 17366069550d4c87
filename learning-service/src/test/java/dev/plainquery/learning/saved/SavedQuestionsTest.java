package dev.plainquery.learning.saved;

import static dev.plainquery.learning.Workshop.ADMINISTRATOR;
import static dev.plainquery.learning.Workshop.ANN;
import static dev.plainquery.learning.Workshop.BEN;
import static dev.plainquery.learning.Workshop.TOTAL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Caller;
import dev.plainquery.learning.Workshop;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SavedQuestionsTest {
    private final Workshop shop = new Workshop();

    @Test
    void aLinkOpensForWhoeverCouldRunItsSql() {
        SavedQuestions.Saved sales = save(ADMINISTRATOR, TOTAL);
        SavedQuestions.Saved wages = save(ADMINISTRATOR, "SELECT sum(wage) FROM payroll");
        Caller stranger = new Caller("key:9", "stranger", null, "visitor", null);

        assertThat(shop.saved.open(ANN, sales.id().toString())).isEqualTo(sales);
        assertThatThrownBy(() -> shop.saved.open(ANN, wages.id().toString())).hasMessageContaining("no such");
        assertThatThrownBy(() -> shop.saved.open(stranger, sales.id().toString()))
                .hasMessageContaining("no such");
        assertThatThrownBy(() -> shop.saved.open(ANN, "rubbish")).hasMessageContaining("no such");
    }

    @Test
    void onlyItsOwnerListsAndDeletesIt() {
        SavedQuestions.Saved anns = save(ANN, TOTAL);

        assertThat(shop.saved.of(ANN)).contains(anns);
        assertThat(shop.saved.of(BEN)).doesNotContain(anns);
        assertThatThrownBy(() -> shop.saved.delete(BEN, anns.id().toString())).hasMessageContaining("no such");
        shop.saved.delete(ANN, anns.id().toString());
        assertThat(shop.saved.of(ANN)).doesNotContain(anns);
    }

    @Test
    void sqlThatTheCallerCouldNotRunIsNotSaved() {
        assertThatThrownBy(() -> save(ANN, "SELECT wage FROM payroll")).hasMessageContaining("payroll");
    }

    private SavedQuestions.Saved save(Caller caller, String sql) {
        return shop.saved.save(
                caller,
                Json.MAPPER.valueToTree(Map.of("connection", shop.name, "question", "A question", "sql_query", sql)));
    }
}
