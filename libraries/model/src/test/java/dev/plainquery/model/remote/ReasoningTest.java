package dev.plainquery.model.remote;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReasoningTest {

    @ParameterizedTest
    @CsvSource(delimiter = '=', textBlock = """
            SELECT 1 = SELECT 1
            <think>SELECT 0</think> SELECT 1 = SELECT 1
            a draft, SELECT 0</think>SELECT 1 = SELECT 1
            [THINK]SELECT 0[/THINK]SELECT 1 = SELECT 1
            <think>SELECT 0, or rather = ''
            SELECT a FROM b WHERE c LIKE '<think>' = SELECT a FROM b WHERE c LIKE '<think>'
            SELECT a FROM b WHERE c LIKE '%</think>%' = SELECT a FROM b WHERE c LIKE '%</think>%'
            """)
    void onlyTheAnswerIsLeft(String content, String answer) {
        assertThat(Reasoning.strip(content)).isEqualTo(answer);
    }
}
