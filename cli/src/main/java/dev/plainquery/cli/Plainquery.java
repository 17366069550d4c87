package dev.plainquery.cli;

import dev.plainquery.cli.asking.AskCommand;
import dev.plainquery.cli.connections.ConnectCommand;
import dev.plainquery.cli.connections.ConnectionsCommand;
import dev.plainquery.cli.doctor.DoctorCommand;
import dev.plainquery.cli.evaluation.EvalCommand;
import dev.plainquery.cli.process.Cleanups;
import dev.plainquery.cli.process.CommandFailure;
import dev.plainquery.cli.process.ExitCodes;
import dev.plainquery.cli.process.Surroundings;
import dev.plainquery.cli.process.Terminal;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The command line: a client of the public API. */
@Command(
        name = "plainquery",
        description = "Asks questions of your databases in plain language.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        sortOptions = false,
        sortSynopsis = false,
        abbreviateSynopsis = true,
        usageHelpWidth = 100,
        footer = {
            "",
            "The server is at PLAINQUERY_URL, else on this machine at PLAINQUERY_PORT; if none is running there,",
            "one is started for the occasion. The key is PLAINQUERY_KEY, else PLAINQUERY_ADMIN_KEY."
        })
public final class Plainquery {

    private Plainquery() {}

    public static void main(String... arguments) {
        // A request that was sent twice would be carried out twice.
        System.setProperty("sun.net.http.retryPost", "false");
        Cleanups cleanups = new Cleanups();
        Runtime.getRuntime().addShutdownHook(new Thread(cleanups::close));
        System.exit(run(new Surroundings(System.getenv(), Terminal.ofProcess(), cleanups), arguments));
    }

    public static int run(Surroundings surroundings, String... arguments) {
        Terminal terminal = surroundings.terminal();
        // Java replaces what the locale cannot spell, and a mangled name would silently match no row.
        if (Stream.of(arguments).anyMatch(argument -> argument.contains("\uFFFD"))) {
            terminal.note("An argument holds letters that this locale lacks. Set LC_ALL=C.UTF-8 and try again.");
            return ExitCodes.FAILED;
        }
        CommandLine commands = new CommandLine(new Plainquery())
                .addSubcommand(new AskCommand(surroundings))
                .addSubcommand(new ConnectCommand(surroundings))
                .addSubcommand(new ConnectionsCommand(surroundings))
                .addSubcommand(new EvalCommand(surroundings))
                .addSubcommand(new DoctorCommand(surroundings))
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOut(terminal.output())
                .setErr(terminal.errors())
                .setExecutionExceptionHandler((failure, command, parsed) -> explain(failure, surroundings));
        String version = "Plainquery " + Plainquery.class.getPackage().getImplementationVersion();
        commands.getCommandSpec().version(version);
        commands.getSubcommands()
                .values()
                .forEach(command -> command.getCommandSpec().version(version));
        try {
            return commands.execute(arguments);
        } finally {
            surroundings.cleanups().close();
        }
    }

    private static int explain(Exception failure, Surroundings surroundings) throws Exception {
        String explanation =
                switch (failure) {
                    case CommandFailure known -> known.getMessage();
                    case NoSuchFileException missing -> "There is no file " + missing.getFile() + ".";
                    case IOException unreadable -> "A file could not be read or written: " + unreadable.getMessage();
                    default -> throw failure;
                };
        // After Ctrl-C, whatever was under way fails, and that is no news.
        if (!surroundings.cleanups().hasBegun()) {
            surroundings.terminal().note(String.valueOf(explanation));
        }
        return ExitCodes.FAILED;
    }
}
