package dev.plainquery.intent.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plainquery.catalog.access.Policy;
import dev.plainquery.catalog.access.TableRule;
import dev.plainquery.catalog.access.View;
import dev.plainquery.intent.Gardens;
import dev.plainquery.store.Store;
import dev.plainquery.testing.TestDatabase;
import dev.plainquery.testing.TestServers;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class StoredNamesTest {

    @Test
    void findsAMessagesPhrasesInTheColumnsThatTheViewMayReadWhole() {
        TestDatabase database = TestServers.newDatabase();
        UUID id = Gardens.CONNECTION.id();
        try (Store store = new Store(database.jdbcUrl())) {
            database.run("""
                    INSERT INTO connections VALUES ('%1$s', 'garden', 'postgres', 'public', '{}', '', '{}', 1);
                    INSERT INTO catalog_values VALUES
                        ('%1$s', 'public', 'growers', 'name', 1, '{"Fernhill Nurseries", "Oakley"}'),
                        ('%1$s', 'public', 'plants', 'name', 1, '{"Salvia", "Aster"}');
                    """.formatted(id));
            StoredNames names = new StoredNames(store);
            String message = "Who bred Fernhill nurseries's \"salvia\"?";
            TableRule someRows = new TableRule("city = :city", List.of(), List.of(), List.of());
            View filtered = Gardens.VIEW.restrictedBy(new Policy(Map.of("growers", someRows), false));

            assertThat(names.in(message, id, Gardens.VIEW)).containsExactlyInAnyOrder("Fernhill Nurseries", "Salvia");
            assertThat(names.in(message, id, Gardens.plantsOnly())).containsExactly("Salvia");
            assertThat(names.in(message, id, filtered)).isEmpty();
        }
    }
}
