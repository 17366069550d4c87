package dev.plainquery.sqlgen.planner;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.ColumnProfile;
import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.catalog.GlossaryEntry;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.access.View;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Conversation;
import dev.plainquery.events.requests.NamesakeLookup;
import dev.plainquery.events.requests.ValueLookup;
import dev.plainquery.sql.dialect.Dialect;
import dev.plainquery.sql.dialect.Dialects;
import dev.plainquery.sql.dialect.engine.Address;
import dev.plainquery.sql.dialect.engine.ResultColumn;
import dev.plainquery.sql.dialect.engine.RowSink;
import dev.plainquery.sql.dialect.engine.Run;
import dev.plainquery.sql.dialect.engine.Session;
import dev.plainquery.sql.guard.QueryGuard;
import dev.plainquery.sqlgen.values.SearchableColumns;
import dev.plainquery.sqlgen.values.ValueFinder;
import dev.plainquery.sqlgen.values.ValueIndex;
import dev.plainquery.store.connections.StoredValues.ColumnValues;
import dev.plainquery.testing.OtherDatabase;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The planner's test database, read through a dialect's own engine. Its catalog has no profiles. */
public final class Bookshop implements AutoCloseable {
    /** A Wednesday. */
    private static final LocalDate TODAY = LocalDate.of(2026, 3, 18);

    private static final Duration AMPLE = Duration.ofMinutes(1);

    private final Dialect dialect;
    private final Session session;
    private final Catalog catalog;
    private final QueryGuard guard;
    private final ValueIndex values = new ValueIndex();

    public Bookshop(Dialect dialect, Address address, String password) throws SQLException {
        this.dialect = dialect;
        this.session = dialect.engine().open(address, password, 10_000_000);
        this.catalog = new Catalog(session.login().defaultSchema(), session.describe(session.relations()));
        this.guard = new QueryGuard(dialect, catalog, view(List.of()), ConnectionSettings.DEFAULTS);
        for (Table table : catalog.tables()) {
            table.columns().stream()
                    .filter(column -> column.type() == ValueType.TEXT)
                    .map(Column::name)
                    .forEach(column -> {
                        List<List<String>> stored = rows("SELECT DISTINCT " + column + " FROM "
                                + table.name().name() + " WHERE " + column + " IS NOT NULL");
                        values.replace(new ColumnValues(
                                table.name(),
                                column,
                                stored.stream().map(List::getFirst).toList()));
                    });
        }
        values.publish(catalog);
    }

    static Bookshop on(OtherDatabase database) throws SQLException {
        Address address = Address.of(database.host(), database.port(), database.name(), database.user());
        return new Bookshop(Dialects.of(database.type()), address, database.password());
    }

    View view(List<GlossaryEntry> glossary) {
        return View.unrestricted(catalog, glossary);
    }

    /** As if profiled: with these profiles by column name, and these numbers of rows by table name. */
    View view(List<GlossaryEntry> glossary, Map<String, ColumnProfile> profiles, Map<String, Long> rows) {
        List<Table> tables = catalog.tables().stream()
                .map(table -> table.withRowEstimate(rows.get(table.name().name()))
                        .withColumns(table.columns().stream()
                                .map(column -> column.withProfile(column.semanticType(), profiles.get(column.name())))
                                .toList()))
                .toList();
        return View.unrestricted(new Catalog(catalog.defaultSchema(), tables), glossary);
    }

    PlanRequest request(
            String question,
            @Nullable String instructions,
            Conversation conversation,
            View view,
            ConnectionSettings settings) {
        ValueFinder finder =
                values.finder(new SearchableColumns(view, catalog), lookup -> new ValueLookup.Found(List.of()));
        return new PlanRequest(
                question, instructions, conversation, view, settings, dialect, TODAY, finder, this::namesakes);
    }

    /** Run as the executor would: through the guard. Numbers are rounded to cents, without trailing zeros. */
    List<List<String>> rows(String sql) {
        List<List<String>> rows = new ArrayList<>();
        String checked = guard.check(sql, false).executableSql(Json.MAPPER.createObjectNode());
        try {
            session.read(
                    new Run(checked, catalog.defaultSchema(), ZoneOffset.UTC, 10_000, AMPLE, AMPLE, false),
                    new RowSink() {
                        @Override
                        public void begin(List<ResultColumn> columns) {}

                        @Override
                        public boolean accept(List<JsonNode> row) {
                            return rows.add(row.stream().map(Bookshop::text).toList());
                        }
                    });
        } catch (SQLException exception) {
            throw new AssertionError(sql, exception);
        }
        return rows;
    }

    private NamesakeLookup.Found namesakes(NamesakeLookup lookup) {
        String columns = String.join(", ", lookup.columns());
        String tests = lookup.name().entrySet().stream()
                .map(part -> part.getKey() + " = " + dialect.grammar().textLiteral(part.getValue()))
                .collect(Collectors.joining(" AND "));
        return new NamesakeLookup.Found(
                rows("SELECT " + columns + " FROM " + lookup.table() + " WHERE " + tests + " ORDER BY " + columns));
    }

    private static String text(JsonNode cell) {
        return cell.isNumber()
                ? cell.decimalValue()
                        .setScale(2, RoundingMode.HALF_UP)
                        .stripTrailingZeros()
                        .toPlainString()
                : cell.asText();
    }

    @Override
    public void close() {
        session.close();
    }
}
