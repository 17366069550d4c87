package dev.plainquery.executor.policies;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.access.Policy;
import dev.plainquery.catalog.access.TableRule;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.Failure;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.executor.database.Database;
import dev.plainquery.executor.database.DatabaseException;
import dev.plainquery.executor.database.Limits;
import dev.plainquery.sql.RejectedSqlException;
import dev.plainquery.sql.guard.QueryGuard;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a policy of a request, or says what in it does not fit the database. */
final class PolicyCheck {
    private static final String WHOLE_SCHEMA = ".*";
    private static final Duration PROBE_LIMIT = Duration.ofSeconds(10);

    private final Catalog catalog;
    private final QueryGuard guard;
    private final Database database;

    PolicyCheck(Snapshot snapshot, Database database) {
        this.catalog = snapshot.whole().catalog();
        this.guard = QueryGuard.of(snapshot, snapshot.whole());
        this.database = database;
    }

    Policy checked(PolicyRequest request) {
        if (request.tables() == null) {
            throw invalid("The field \"tables\" is missing.", "Send {\"tables\": {\"orders\": {}}}.");
        }
        Map<String, TableRule> rules = new TreeMap<>();
        request.tables().forEach((name, rule) -> {
            if (rule == null) {
                throw invalid(
                        "The rule for \"" + name + "\" is null.",
                        "Write {} to show the whole table, or leave the table out.");
            }
            Map.Entry<String, TableRule> entry =
                    name.endsWith(WHOLE_SCHEMA) ? ofSchema(name, rule) : ofTable(name, rule);
            if (rules.put(entry.getKey(), entry.getValue()) != null) {
                throw invalid(
                        "The table \"" + entry.getKey() + "\" is listed twice, with and without its schema.", null);
            }
        });
        Policy policy = new Policy(rules, Boolean.TRUE.equals(request.curates()));
        for (Table table : catalog.tables()) {
            if (table.source() == null) {
                policy.ruleFor(table.name(), catalog).map(TableRule::rows).ifPresent(rows -> probe(table.name(), rows));
            }
        }
        return policy;
    }

    private Map.Entry<String, TableRule> ofSchema(String name, PolicyRequest.Rule rule) {
        String schema = name.substring(0, name.length() - WHOLE_SCHEMA.length());
        if (catalog.tables().stream().noneMatch(table -> table.name().schema().equals(schema))) {
            throw invalid(
                    "There is no table in a schema \"" + schema + "\".",
                    "Names are as stored, unquoted and in the same letter case.");
        }
        if (Stream.of(rule.hide(), rule.mask()).anyMatch(columns -> columns != null && !columns.isEmpty())) {
            throw invalid(
                    "Columns cannot be hidden or masked for a whole schema.",
                    "List those tables by name beside \"" + name + "\".");
        }
        return Map.entry(name, new TableRule(rule.rows(), List.of(), List.of(), List.of()));
    }

    private Map.Entry<String, TableRule> ofTable(String name, PolicyRequest.Rule rule) {
        Table table = catalog.labelled(name)
                .orElseThrow(() -> invalid(
                        "There is no table \"" + name + "\".",
                        catalog.tablesNamed(name).stream()
                                .map(like -> "Did you mean \"" + catalog.label(like.name()) + "\"?")
                                .findFirst()
                                .orElse("Names are as stored and unquoted, with the schema in front unless it is "
                                        + catalog.defaultSchema() + ".")));
        if (table.source() != null) {
            throw invalid(
                    "\"" + name + "\" is read from the JSON in \""
                            + catalog.label(table.source().base()) + "\".",
                    "List that table, whose rule covers it.");
        }
        return Map.entry(
                catalog.label(table.name()),
                new TableRule(
                        rule.rows(),
                        columns(table, rule.hide()),
                        columns(table, rule.mask()),
                        table.columns().stream().map(Column::name).toList()));
    }

    private List<String> columns(Table table, @Nullable List<@Nullable String> names) {
        return Stream.ofNullable(names)
                .flatMap(List::stream)
                .map(name -> Optional.ofNullable(name)
                        .flatMap(table::column)
                        .orElseThrow(() -> invalid(
                                "The table \"" + catalog.label(table.name()) + "\" has no column \"" + name + "\".",
                                "Names are as stored, unquoted and in the same letter case."))
                        .name())
                .distinct()
                .toList();
    }

    private void probe(TableName table, String rows) {
        Failure fault;
        try {
            database.analyse(guard.rowFilterProbe(table, rows), Limits.of(0, PROBE_LIMIT));
            return;
        } catch (RejectedSqlException rejected) {
            fault = rejected.failure();
        } catch (DatabaseException refused) {
            if (!refused.error().kind().mendable()) {
                throw refused;
            }
            fault = refused.failure();
        }
        throw invalid(
                "The row filter of \"" + catalog.label(table) + "\" is not valid: " + fault.message(), fault.hint());
    }

    private static FailureException invalid(String message, @Nullable String hint) {
        return new FailureException(ErrorCode.INVALID_REQUEST, message, hint);
    }
}
