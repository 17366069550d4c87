package dev.plainquery.cli.connections;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.cli.formats.Format;
import dev.plainquery.cli.process.ExitCodes;
import dev.plainquery.cli.process.Surroundings;
import dev.plainquery.cli.server.Grid;
import dev.plainquery.cli.server.Servers;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "connections", description = "List the databases that you can ask.")
public final class ConnectionsCommand implements Callable<Integer> {

    private static final List<String> FIELDS = List.of("name", "db_type", "table_count", "profiled");

    private final Surroundings surroundings;

    @Option(
            names = {"-f", "--format"},
            paramLabel = "FORMAT",
            description = "table (the default), csv or json.")
    Format format = Format.TABLE;

    public ConnectionsCommand(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        List<List<JsonNode>> rows = new Servers(surroundings)
                .open()
                .get("/connections")
                .path("connections")
                .valueStream()
                .map(connection -> FIELDS.stream().map(connection::path).toList())
                .toList();
        surroundings.terminal().print(format.of(new Grid(FIELDS, rows)));
        if (rows.isEmpty()) {
            surroundings.terminal().note("There is none yet. \"plainquery connect --help\" says how to add one.");
        }
        return ExitCodes.DONE;
    }
}
