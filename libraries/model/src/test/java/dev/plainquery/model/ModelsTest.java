package dev.plainquery.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;

class ModelsTest {

    private static final String URL = "http://localhost:1/v1";

    @Test
    void thereIsNoModelUntilOneIsSet() {
        Models models = new Models(Settings.of(Map.of()));

        assertThat(models.sql()).isEmpty();
        assertThat(models.chat()).isEmpty();
    }

    @Test
    void theChatModelIsTheSqlModelUnlessNamed() {
        Models one = new Models(Settings.of(Map.of("PLAINQUERY_MODEL_URL", URL, "PLAINQUERY_MODEL_NAME", "big")));
        Models two = new Models(Settings.of(Map.of(
                "PLAINQUERY_MODEL_URL", URL, "PLAINQUERY_MODEL_NAME", "big", "PLAINQUERY_CHAT_MODEL_NAME", "small")));

        assertThat(one.chat()).isEqualTo(one.sql());
        assertThat(two.sql().map(Model::name)).contains("big");
        assertThat(two.chat().map(Model::name)).contains("small");
    }

    @Test
    void halfASettingNamesTheOtherHalf() {
        assertThatThrownBy(() -> new Models(Settings.of(Map.of("PLAINQUERY_MODEL_URL", URL))))
                .hasMessageContaining("PLAINQUERY_MODEL_NAME");
        assertThatThrownBy(() -> new Models(
                        Settings.of(Map.of("PLAINQUERY_MODEL_URL", "localhost:1", "PLAINQUERY_MODEL_NAME", "a"))))
                .hasMessageContaining("PLAINQUERY_MODEL_URL");
    }
}
