package dev.plainquery.cli.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plainquery.cli.process.Terminal;
import dev.plainquery.cli.server.ExactJson;
import dev.plainquery.cli.server.Grid;
import java.io.IOException;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class FormatTest {

    @Test
    void aTableAlignsWideCharactersAndNumbers() {
        Grid grid = Grid.of(
                List.of("tea", "kg"), List.of(List.of("绿茶", 5), Arrays.asList("a\nb", null), List.of("é", 12345)));

        assertThat(Format.TABLE.of(grid)).isEqualTo("""
                tea      kg
                ----  -----
                绿茶      5
                a b    NULL
                é     12345""");
    }

    @Test
    void aTableCutsLongTextsAndNeverNumbers() {
        String digits = "7".repeat(200);

        assertThat(Format.TABLE.of(
                        Grid.of(List.of("a", "b"), List.of(List.of("x".repeat(200), new BigInteger(digits))))))
                .contains("x".repeat(79) + "…  " + digits);
    }

    @Test
    void csvCellsThatBeginLikeAFormulaStayText() {
        Grid grid = Grid.of(
                List.of("=a", "b", "c", "d", "e", "f"),
                List.of(List.of("=1+1", "@x", "-2+3", -4, "say \"hi\", twice", List.of(1))));

        assertThat(Format.CSV.of(grid)).isEqualTo("'=a,b,c,d,e,f\n'=1+1,'@x,'-2+3,-4,\"say \"\"hi\"\", twice\",[1]");
    }

    @Test
    void escapingForTheTerminalKeepsTheMeaningOfJson() throws IOException {
        String cell = "\u009b2J\u007f\u202eabc\r";

        String printed = Terminal.harmless(Format.JSON.of(Grid.of(List.of("a"), List.of(List.of(cell)))));

        assertThat(printed).matches("[ -~]+");
        assertThat(ExactJson.MAPPER.readTree(printed).at("/0/a").asText()).isEqualTo(cell);
    }
}
