package dev.plainquery.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;

class TemplateTest {

    private final Template template = new Template("{{question}} about {{table}}: {\"a\": {}}");

    @Test
    void aValueStaysText() {
        assertThat(template.fill(Map.of("question", "{{table}} $1 \\", "table", 7)))
                .isEqualTo("{{table}} $1 \\ about 7: {\"a\": {}}");
    }

    @Test
    void aMissingValueIsNamed() {
        assertThatThrownBy(() -> template.fill(Map.of("question", ""))).hasMessageContaining("table");
    }
}
