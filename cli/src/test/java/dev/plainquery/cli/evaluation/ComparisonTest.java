package dev.plainquery.cli.evaluation;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.cli.server.ExactJson;
import dev.plainquery.cli.server.Grid;
import java.io.IOException;
import java.util.Collections;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparisonTest {

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            columns in another order, and one more | [["a",9,1],["b",9,2]] | [[1,"a"],[2,"b"]]  | true  | true
            rows in another order                  | [[2],[1]]             | [[1],[2]]          | false | true
            rows in another order, where it counts | [[2],[1]]             | [[1],[2]]          | true  | false
            the same values, paired wrongly        | [["a",2],["b",1]]     | [["a",1],["b",2]]  | false | false
            the second of two like columns fits    | [[1,2,"a"],[2,1,"b"]] | [[2,"a"],[1,"b"]]  | false | true
            a row repeated                         | [[1],[1],[2]]         | [[1],[2],[2]]      | false | false
            a column missing                       | [[1]]                 | [[1,"a"]]          | false | false
            a fraction rounded to two decimals     | [[3.33]]              | [[3.3333333]]      | false | true
            a fraction rounded further             | [[3.3]]               | [[3.3333333]]      | false | false
            floating point's error                 | [[0.30000000000004]]  | [[0.3]]            | false | true
            large whole numbers one apart          | [[100000001]]         | [[100000000]]      | false | false
            a whole number with decimals           | [[2.00]]              | [[2]]              | false | true
            null is not a word                     | [["null"]]            | [[null]]           | false | false
            a date and its midnight                | [["2024-03-01"]]      | [["2024-03-01T00:00:00Z"]] | false | true
            no rows                                | []                    | []                 | false | true
            no rows, where there are some          | []                    | [[1]]              | false | false
            """)
    void comparesRows(String title, String answer, String gold, boolean ordered, boolean same) throws IOException {
        assertThat(Comparison.sameRows(grid(answer), grid(gold), ordered))
                .as(title)
                .isEqualTo(same);
    }

    private static Grid grid(String json) throws IOException {
        JsonNode rows = ExactJson.MAPPER.readTree(json);
        return new Grid(
                Collections.nCopies(rows.path(0).size(), "column"),
                rows.valueStream().map(row -> row.valueStream().toList()).toList());
    }
}
