package dev.plainquery.gateway.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.query.Caller;
import dev.plainquery.gateway.answers.Answer;
import dev.plainquery.gateway.answers.Waiting;
import dev.plainquery.gateway.asking.ConnectionChoice;
import dev.plainquery.gateway.asking.Intake;
import dev.plainquery.gateway.asking.QueryRequest;
import dev.plainquery.gateway.http.Fields;
import dev.plainquery.gateway.signin.Callers;
import dev.plainquery.gateway.signin.Identity;
import dev.plainquery.runtime.http.RequestBodies;
import dev.plainquery.runtime.http.Service;
import dev.plainquery.runtime.http.ServiceClient;
import dev.plainquery.store.connections.Snapshots;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What each MCP tool does. All go the same way as their REST counterparts, under the same caller. */
@Singleton
final class Tools {
    /** An agent reads rows into a context of limited size. */
    private static final int DEFAULT_ROWS = 100;

    private static final int MOST_TABLES_LISTED = 200;

    private final Intake intake;
    private final Waiting waiting;
    private final Callers callers;
    private final Snapshots snapshots;
    private final ConnectionChoice connections;
    private final ServiceClient services;

    record Listed(String name, String dbType, int tableCount, List<String> tables) {}

    Tools(
            Intake intake,
            Waiting waiting,
            Callers callers,
            Snapshots snapshots,
            ConnectionChoice connections,
            ServiceClient services) {
        this.intake = intake;
        this.waiting = waiting;
        this.callers = callers;
        this.snapshots = snapshots;
        this.connections = connections;
        this.services = services;
    }

    Object call(Identity identity, String tool, ObjectNode arguments) {
        return switch (tool) {
            case "ask" -> answer(identity, arguments, QueryRequest.Mode.ANY);
            case "run_sql" -> answer(identity, arguments.put("repair", false), QueryRequest.Mode.GIVEN_SQL);
            case "list_connections" -> Map.of("connections", listed(callers.of(identity)));
            case "describe_table" -> described(callers.of(identity), arguments);
            case "search_columns" -> searched(callers.of(identity), arguments, "columns");
            case "search_values" -> searched(callers.of(identity), arguments, "values");
            case "find_join_path" ->
                research(
                        callers.of(identity),
                        arguments,
                        "join-path",
                        "table",
                        arguments.path("tables").valueStream());
            default -> throw new IllegalArgumentException("No such tool: " + tool);
        };
    }

    private Answer answer(Identity identity, ObjectNode arguments, QueryRequest.Mode mode) {
        arguments.putIfAbsent("max_rows", arguments.numberNode(DEFAULT_ROWS));
        QueryRequest request = RequestBodies.convert(arguments, QueryRequest.class);
        return waiting.answerTo(intake.accept(identity, request, mode, null).query());
    }

    private List<Listed> listed(Caller caller) {
        return snapshots.openTo(caller).stream()
                .map(snapshot -> {
                    Catalog catalog = snapshot.viewFor(caller).catalog();
                    List<String> tables = catalog.tables().stream()
                            .limit(MOST_TABLES_LISTED)
                            .map(table -> catalog.label(table.name()))
                            .toList();
                    return new Listed(
                            snapshot.stamp().name(),
                            snapshot.databaseType(),
                            catalog.tables().size(),
                            tables);
                })
                .toList();
    }

    private TableDescription described(Caller caller, ObjectNode arguments) {
        Catalog catalog = connectionIn(arguments, caller).viewFor(caller).catalog();
        String label = Fields.name("table", arguments.path("table").textValue());
        return catalog.labelled(label)
                .map(table -> TableDescription.of(table, catalog))
                .orElseThrow(() -> new FailureException(
                        ErrorCode.NOT_FOUND,
                        "There is no table called \"" + label + "\".",
                        "search_columns finds tables by words."));
    }

    private Map<String, JsonNode> searched(Caller caller, ObjectNode arguments, String part) {
        return Map.of(
                part,
                research(caller, arguments, "search", "q", Stream.of(arguments.path("query")))
                        .path(part));
    }

    private JsonNode research(
            Caller caller, ObjectNode arguments, String endpoint, String parameter, Stream<JsonNode> values) {
        String query = values.map(
                        value -> parameter + "=" + ServiceClient.segment(Fields.name(parameter, value.textValue())))
                .collect(Collectors.joining("&"));
        String connection =
                ServiceClient.segment(connectionIn(arguments, caller).stamp().name());
        return services.get(
                Service.SQLGEN, "/connections/" + connection + "/" + endpoint + "?" + query, caller, JsonNode.class);
    }

    private Snapshot connectionIn(ObjectNode arguments, Caller caller) {
        return connections.choose(arguments.path("connection").textValue(), caller);
    }
}
