package dev.plainquery.executor.descriptions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.words.DataFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class CatalogFileTest {
    @TestFactory
    Stream<DynamicTest> readsFilesAsPeopleSaveThem() throws IOException {
        JsonNode cases = new TomlMapper()
                .readTree(DataFiles.text(getClass(), "files.toml"))
                .get("case");
        return cases.valueStream()
                .map(expected -> dynamicTest(expected.get("name").asText(), () -> {
                    byte[] file = expected.get("file")
                            .asText()
                            .getBytes(expected.path("encoding").asText("UTF-8"));
                    if (expected.has("refused")) {
                        assertThatThrownBy(() -> CatalogFile.read(file))
                                .hasMessageContaining(expected.get("refused").asText());
                    } else {
                        assertThat(read(file))
                                .isEqualTo(expected.get("gives")
                                        .valueStream()
                                        .map(JsonNode::asText)
                                        .toList());
                    }
                }));
    }

    @Test
    void readsEverySheetOfAWorkbookThatHasHeadings() throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (Workbook workbook = new Workbook(file, "test", null)) {
            fill(workbook.newWorksheet("Cover"), 0, "Author", "Data team");
            Worksheet tables = workbook.newWorksheet("Tables");
            fill(tables, 2, "Table", "Description");
            fill(tables, 3, "orders", "What was sold");
            Worksheet columns = workbook.newWorksheet("Columns");
            fill(columns, 0, "Table", "Field", "Meaning");
            fill(columns, 1, "orders", "", "Sales of that year");
            columns.value(1, 2, 2024);
        }

        assertThat(read(file.toByteArray()))
                .containsExactly("orders / null / What was sold", "orders / 2024 / Sales of that year");
        assertThatThrownBy(() -> CatalogFile.read(Arrays.copyOf(file.toByteArray(), 200)))
                .hasMessageContaining("not an XLSX workbook");
    }

    @Test
    void findsANameOnlyWhereOneCanBeMeant() {
        LooseNames names = new LooseNames(new Catalog(
                "public", List.of(table("public", "order_lines"), table("live", "member"), table("attic", "member"))));

        assertThat(Stream.of(
                        "ORDER_LINES",
                        "Order Lines",
                        "[public].[order_lines]",
                        "Attic.Member",
                        "order_lines.Unit Price"))
                .allMatch(name ->
                        names.find(new Description(name, null, "text", null)).isPresent());
        assertThat(Stream.of("member", "order_line", "order_lines.absent"))
                .noneMatch(name ->
                        names.find(new Description(name, null, "text", null)).isPresent());
    }

    private static Table table(String schema, String name) {
        Column column =
                new Column("unitPrice", "int", ValueType.INTEGER, true, List.of(), SemanticType.AMOUNT, null, null);
        return new Table(
                new TableName(schema, name),
                Table.Kind.TABLE,
                List.of(column),
                List.of(),
                List.of(),
                List.of(),
                null,
                null,
                null);
    }

    private static void fill(Worksheet sheet, int row, String... cells) {
        IntStream.range(0, cells.length).forEach(column -> sheet.value(row, column + 1, cells[column]));
    }

    private static List<String> read(byte[] file) {
        return CatalogFile.read(file).stream()
                .map(entry -> entry.table() + " / " + entry.column() + " / " + entry.description())
                .toList();
    }
}
