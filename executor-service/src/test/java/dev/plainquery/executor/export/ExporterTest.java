package dev.plainquery.executor.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plainquery.events.query.Caller;
import dev.plainquery.events.requests.Export;
import dev.plainquery.executor.FixedSettings;
import dev.plainquery.executor.TestExecutor;
import dev.plainquery.executor.access.GuardedDatabase;
import dev.plainquery.executor.database.Limits;
import dev.plainquery.testing.TestDatabase;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Row;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ExporterTest {
    private static final TestExecutor EXECUTOR = TestExecutor.USUAL;
    private static final Exporter EXPORTER = new Exporter(FixedSettings.USUAL);
    private static final String AWKWARD = """
            SELECT '=1+1' AS "@name", -5.50 AS eur, 9007199254740993 AS big, NULL AS nothing, '' AS empty,
              'a,"b"' || chr(10) AS quoted, date '2026-04-01' AS day, '{"k": 1}'::jsonb AS kit, ARRAY[1, 2] AS list""";
    private static TestDatabase shop;

    @BeforeAll
    static void connect() {
        shop = EXECUTOR.connected(
                "CREATE TABLE sale AS SELECT n AS id, n % 2 AS tenant FROM generate_series(1, 30000) n");
    }

    @AfterAll
    static void disconnect() {
        EXECUTOR.disconnectAll();
    }

    @Test
    void writesCsvInWhichFormulasStayText() throws IOException {
        assertThat(exported(Caller.LOCAL, AWKWARD, Export.Format.CSV).toString(StandardCharsets.UTF_8))
                .isEqualTo("""
                '@name,eur,big,nothing,empty,quoted,day,kit,list\r
                '=1+1,-5.50,9007199254740993,,"","a,""b""
                ",2026-04-01,"{""k"": 1}","[1,2]"\r
                """);
    }

    @Test
    void writesAWorkbookThatKeepsDigitsAndHasNoFormula() throws IOException {
        Row row = sheets(exported(Caller.LOCAL, AWKWARD, Export.Format.XLSX))
                .get("Result")
                .getLast();

        assertThat(row.getCell(0).getType()).isEqualTo(CellType.STRING);
        assertThat(row.getCellText(0)).isEqualTo("=1+1");
        assertThat(row.getCell(1).asNumber()).isEqualByComparingTo("-5.5");
        assertThat(row.getCell(2).asString()).isEqualTo("9007199254740993");
        assertThat(row.getCell(6).asDate()).isEqualTo(LocalDateTime.of(2026, 4, 1, 0, 0));
    }

    @Test
    void exportsEveryPermittedRowAndCarriesTheWarnings() throws IOException {
        EXECUTOR.allow(shop, "seller", "{\"tables\": {\"sale\": {\"rows\": \"tenant = :tenant\"}}}");
        Caller seller = EXECUTOR.caller("seller", "{\"tenant\": 1}");

        Map<String, List<Row>> sheets =
                sheets(exported(seller, "SELECT id, tenant FROM sale ORDER BY id", Export.Format.XLSX));

        assertThat(sheets.get("Result")).hasSize(15_001);
        assertThat(sheets.get("Result").getLast().getCellText(0)).isEqualTo("29999");
        assertThat(sheets.get("Warnings").getFirst().getCellText(0)).contains("your access");
    }

    @Test
    void spillsOntoFurtherSheetsAndSaysWhatWasCut() throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        XlsxWriter writer = new XlsxWriter(file, List.of(), 3);
        GuardedDatabase database = EXECUTOR.as(Caller.LOCAL, shop);
        database.stream(
                database.guard().check("SELECT repeat('x', id * 10000) FROM sale WHERE id < 5", false),
                Limits.of(10, Duration.ofMinutes(1)),
                writer);
        writer.finish();

        Map<String, List<Row>> sheets = sheets(file);
        assertThat(sheets.keySet()).containsExactlyInAnyOrder("Result", "Result 2", "Warnings");
        assertThat(sheets.get("Result 2"))
                .extracting(row -> row.getCellText(0).length())
                .containsExactly("repeat".length(), 30_000, 32_767);
        assertThat(sheets.get("Warnings")).hasSize(2);
    }

    @Test
    void failsWhenTheDatabaseDoesHalfWay() {
        assertThatThrownBy(() -> exported(Caller.LOCAL, "SELECT 1 / (id - 29000) FROM sale", Export.Format.CSV))
                .hasMessageContaining("division by zero");
    }

    private static ByteArrayOutputStream exported(Caller caller, String sql, Export.Format format) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        EXPORTER.export(EXECUTOR.as(caller, shop), new Export(sql, format, List.of()), warnings -> file);
        return file;
    }

    private static Map<String, List<Row>> sheets(ByteArrayOutputStream file) throws IOException {
        try (ReadableWorkbook workbook = new ReadableWorkbook(new ByteArrayInputStream(file.toByteArray()))) {
            Map<String, List<Row>> sheets = new HashMap<>();
            for (var sheet : workbook.getSheets().toList()) {
                sheets.put(sheet.getName(), sheet.read());
            }
            return sheets;
        }
    }
}
