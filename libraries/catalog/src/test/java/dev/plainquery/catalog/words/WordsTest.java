package dev.plainquery.catalog.words;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordsTest {
    @ParameterizedTest
    @CsvSource({
        "legalName, legal name",
        "LEGAL_NAME, legal name",
        "HTTPStatus2, http status 2",
        "userIDs, user ids",
        "Zürich-Höngg, zurich hongg",
        "库存, 库存"
    })
    void namesSplitIntoFoldedWords(String name, String words) {
        assertThat(String.join(" ", Words.split(name))).isEqualTo(words);
    }

    @ParameterizedTest
    @CsvSource({
        "categories, category",
        "addresses, address",
        "address, address",
        "statuses, status",
        "status, status",
        "people, person",
        "boxes, box",
        "ids, id",
        "movies, movie",
        "sales, sale"
    })
    void pluralsMeetTheirSingular(String word, String singular) {
        assertThat(Words.singular(word)).isEqualTo(singular);
    }

    @ParameterizedTest
    @CsvSource({"harbour, harbour, 0", "harbour, harbuor, 1", "harbour, harbor, 1", "'', abc, 3", "kitten, sitting, 3"})
    void aSwapIsOneEdit(String first, String second, int distance) {
        assertThat(Words.editDistance(first, second)).isEqualTo(distance);
    }
}
