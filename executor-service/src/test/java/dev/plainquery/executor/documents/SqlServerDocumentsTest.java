package dev.plainquery.executor.documents;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.VirtualSource;
import dev.plainquery.catalog.access.View;
import dev.plainquery.events.json.Json;
import dev.plainquery.sql.dialect.Dialect;
import dev.plainquery.sql.dialect.Dialects;
import dev.plainquery.sql.dialect.DocumentSyntax;
import dev.plainquery.sql.dialect.jdbc.QueryGate;
import dev.plainquery.sql.documents.Count;
import dev.plainquery.sql.documents.Sampling;
import dev.plainquery.sql.guard.QueryGuard;
import dev.plainquery.testing.OtherDatabase;
import dev.plainquery.testing.SqlServerTestServer;
import dev.plainquery.testing.TransactSql;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class SqlServerDocumentsTest extends CopiedDocumentsSuite {
    @Override
    protected OtherDatabase newDatabase() {
        return SqlServerTestServer.newDatabase("SET NOCOUNT ON");
    }

    @Override
    protected String jsonType() {
        return "nvarchar(max)";
    }

    /** They hold 1,20,000 and "March 3rd, 2025", which count as unreadable here. */
    @Override
    protected Set<String> exceptions() {
        return Set.of("sums_fields.price", "days_doc.due_date");
    }

    /** Needs no SQL Server: the virtual tables are found in PostgreSQL. */
    @Test
    void everyQueryOverDocumentsPassesTheGuardAndIsWellFormed() throws IOException, SQLException {
        Set<String> texts = new LinkedHashSet<>();
        for (JsonNode entry :
                Connected.cases(DocumentCasesTest.class, "documents.toml").required("case")) {
            try (Connected connected = Connected.to(entry.required("setup").asText())) {
                Catalog catalog = connected.snapshot().whole().catalog();
                catalog.tables().stream()
                        .filter(table -> table.source() != null)
                        .flatMap(table -> queries(table, catalog))
                        .forEach(texts::add);
            }
        }
        assertThat(texts).isNotEmpty();
        for (String text : texts) {
            new QueryGate(Dialects.of("mssql").grammar()).require(text);
            TransactSql.requireWellFormed(text);
        }
    }

    private static Stream<String> queries(Table table, Catalog catalog) {
        Dialect dialect = Dialects.of("mssql");
        DocumentSyntax syntax = dialect.documents();
        VirtualSource source = Objects.requireNonNull(table.source());
        Table base = catalog.table(source.base()).orElseThrow();
        List<Column> columns = table.columns().stream().limit(8).toList();
        List<Column> fields = columns.stream()
                .filter(column -> source.origin(column.name()).role() == VirtualSource.Role.FIELD)
                .toList();
        List<Column> holders = base.columns().stream()
                .filter(column -> column.type() == ValueType.JSON)
                .toList();
        List<String> guarded = new ArrayList<>(List.of(
                columns.stream()
                        .map(column -> dialect.grammar().identifier(column.name()))
                        .collect(Collectors.joining(
                                ", ", "SELECT ", " FROM " + dialect.grammar().spell(table.name()))),
                syntax.countPresent(table, base, fields, 10)));
        fields.stream()
                .limit(1)
                .forEach(field -> guarded.add(syntax.count(
                        table,
                        base,
                        List.of(
                                new Count("a", Count.Subject.UNREADABLE, field),
                                new Count("b", Count.Subject.AMBIGUOUS_DATES, field)))));
        if (!source.steps().isEmpty()) {
            guarded.add(syntax.countUnreadableCollections(table, base, "a"));
        }
        QueryGuard guard =
                new QueryGuard(dialect, catalog, View.unrestricted(catalog, List.of()), ConnectionSettings.DEFAULTS);
        return Stream.of(
                        guarded.stream()
                                .map(sql -> guard.check(sql, false).executableSql(Json.MAPPER.createObjectNode())),
                        Stream.of(
                                syntax.selectFirst(table, base, columns, 10, 100),
                                syntax.sample(
                                        new Sampling(
                                                base, base.columns().subList(0, 1), holders, source.kind(), 100, 10),
                                        dialect.engine())),
                        Stream.ofNullable(source.kind()).map(kind -> syntax.kinds(base, kind.place(), 10)))
                .flatMap(part -> part);
    }
}
