package dev.plainquery.sqlgen.lookups;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plainquery.catalog.access.Policy;
import dev.plainquery.catalog.access.TableRule;
import dev.plainquery.events.query.Caller;
import dev.plainquery.sqlgen.Scene;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LookupsTest {
    private final Scene scene = new Scene();

    @Test
    void findsColumnsWithTheirStatisticsAndValues() {
        scene.store("sale", "town", "Oslo", "Riga");
        SearchResults results = SearchResults.of(scene.library(), "town of sales in olso");
        assertThat(results.columns().getFirst().column()).isEqualTo("town");
        assertThat(results.columns().getFirst().statistics().commonValues()).contains("Riga");
        assertThat(results.values()).extracting(SearchResults.ValueFound::value).containsExactly("Oslo");
    }

    @Test
    void fallsBackToEveryColumnOfTheLikelyTable() {
        scene.store("category", "name", "Tea");
        assertThat(SearchResults.of(scene.library(), "tea").columns())
                .extracting(SearchResults.ColumnFound::column)
                .containsExactly("id", "name");
    }

    @Test
    void givesAJoinAsACondition() {
        assertThat(JoinPath.between(scene.library().indexes(), List.of("category", "public.sale"))
                        .joins())
                .extracting(JoinPath.Join::condition)
                .containsExactly("sale.category_id = category.id");
    }

    @Test
    void treatsWhatARoleMayNotSeeAsNotThere() {
        scene.store("category", "name", "Tea");
        scene.policies.put(
                "seller", new Policy(Map.of("sale", new TableRule(null, List.of(), List.of(), List.of())), false));
        scene.caller = new Caller("key:1", "one", null, "seller", null);
        assertThat(SearchResults.of(scene.library(), "tea name")).isEqualTo(new SearchResults(List.of(), List.of()));
        assertThatThrownBy(() -> JoinPath.between(scene.library().indexes(), List.of("sale", "category")))
                .hasMessage("There is no table called \"category\".");
    }
}
