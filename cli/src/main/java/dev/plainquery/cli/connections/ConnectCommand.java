package dev.plainquery.cli.connections;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plainquery.cli.process.CommandFailure;
import dev.plainquery.cli.process.ExitCodes;
import dev.plainquery.cli.process.Surroundings;
import dev.plainquery.cli.process.Terminal;
import dev.plainquery.cli.server.Client;
import dev.plainquery.cli.server.ExactJson;
import dev.plainquery.cli.server.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "connect",
        description = {
            "Connect a database, or read a connected one afresh.",
            "The password comes from --password-stdin, else from PLAINQUERY_DB_PASSWORD, else from a prompt. It is never"
                    + " an argument, since other users of a machine can see those."
        })
public final class ConnectCommand implements Callable<Integer> {

    private final Surroundings surroundings;

    @Option(
            names = {"-d", "--database"},
            required = true,
            paramLabel = "NAME",
            description = "The database's name.")
    String database = "";

    @Option(
            names = {"-u", "--user"},
            required = true,
            paramLabel = "USER",
            description = "A login; one that can only read is best.")
    String user = "";

    @Option(names = "--type", paramLabel = "TYPE", description = "postgres (the default), mssql or mysql.")
    String type = "postgres";

    @Option(
            names = "--host",
            paramLabel = "HOST",
            description = "As the Plainquery server reaches it; localhost by default.")
    String host = "localhost";

    @Option(names = "--port", paramLabel = "PORT", description = "By default, the usual one for the type.")
    @Nullable
    Integer port;

    @Option(names = "--password-stdin", description = "Read the password from the first line of standard input.")
    boolean passwordOnInput;

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "What to call the connection; by default, the database's name.")
    @Nullable
    String name;

    @Option(names = "--schema", split = ",", paramLabel = "SCHEMA", description = "Read only these schemas.")
    @Nullable
    List<String> schemas;

    @Option(
            names = "--tls-mode",
            paramLabel = "MODE",
            description = "disable, prefer, require, verify_ca or verify_full.")
    @Nullable
    String tlsMode;

    @Option(names = "--tls-ca", paramLabel = "FILE", description = "The certificate authority to trust, in PEM.")
    @Nullable
    Path tlsAuthority;

    @Option(
            names = "--catalog",
            paramLabel = "FILE",
            description = "Descriptions of tables and columns, as CSV or XLSX.")
    @Nullable
    Path catalog;

    @Option(names = "--share-with-model", paramLabel = "LEVEL", description = "schema, samples (the default) or rows.")
    @Nullable
    String shareWithModel;

    @Option(names = "--time-zone", paramLabel = "ZONE", description = "The zone that \"today\" means; UTC by default.")
    @Nullable
    String timeZone;

    public ConnectCommand(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        // Files and the password come first, so that a slip in them costs no wait.
        byte[] descriptions = catalog == null ? null : Files.readAllBytes(catalog);
        ObjectNode request = request();
        Client client = new Servers(surroundings).open();
        Terminal terminal = surroundings.terminal();
        terminal.note("Reading the structure of " + database);
        JsonNode reply = client.post("/database/connect", request);
        String connection = reply.path("connection").asText();
        int tables = reply.at("/database_info/table_count").asInt();
        terminal.print("Connected " + connection + ", with " + tables + (tables == 1 ? " table." : " tables."));
        reply.path("warnings")
                .forEach(warning ->
                        terminal.note("Warning: " + warning.path("message").asText()));
        if (!reply.path("read_only_login").isEmpty()) {
            terminal.note("These statements make a login that can only read:");
            reply.path("read_only_login").forEach(statement -> terminal.note("    " + statement.asText()));
        }
        if (descriptions != null) {
            JsonNode read = client.putCatalog(connection, descriptions);
            terminal.print("Descriptions taken from the catalog file: "
                    + read.path("described").asInt() + ".");
            read.path("unknown")
                    .forEach(line -> terminal.note("Warning: line "
                            + line.path("line").asText() + " of the catalog file names nothing in the database."));
        }
        return ExitCodes.DONE;
    }

    private ObjectNode request() throws IOException {
        ObjectNode request = ExactJson.MAPPER
                .createObjectNode()
                .put("db_type", type)
                .put("db_host", host)
                .put("db_port", port)
                .put("db_name", database)
                .put("db_user", user)
                .put("name", name)
                .put("tls_mode", tlsMode)
                .put("tls_ca", tlsAuthority == null ? null : Files.readString(tlsAuthority))
                .put("share_with_model", shareWithModel)
                .put("time_zone", timeZone)
                .put("db_password", password());
        request.set("schemas", ExactJson.MAPPER.valueToTree(schemas));
        // A setting that is left out keeps its value when connecting again.
        request.removeIf(JsonNode::isNull);
        return request;
    }

    private String password() {
        if (passwordOnInput) {
            return surroundings
                    .terminal()
                    .ask("")
                    .orElseThrow(() -> new CommandFailure("Standard input holds no password."));
        }
        return Optional.ofNullable(surroundings.variables().get("PLAINQUERY_DB_PASSWORD"))
                .or(() -> Optional.ofNullable(System.console())
                        .map(console -> console.readPassword("Password for %s: ", user))
                        .map(String::new))
                .orElseThrow(
                        () -> new CommandFailure(
                                "There is no terminal to ask for the password. Use --password-stdin or PLAINQUERY_DB_PASSWORD."));
    }
}
