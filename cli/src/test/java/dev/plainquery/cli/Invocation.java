package dev.plainquery.cli;

import dev.plainquery.cli.process.Cleanups;
import dev.plainquery.cli.process.Surroundings;
import dev.plainquery.cli.process.Terminal;
import java.io.BufferedReader;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.Map;

/** One run of the command line, in this process. */
public record Invocation(int exitCode, String output, String errors) {

    public static Invocation of(Map<String, String> variables, String input, String... arguments) {
        StringWriter output = new StringWriter();
        StringWriter errors = new StringWriter();
        Terminal terminal = new Terminal(
                new BufferedReader(new StringReader(input)), new PrintWriter(output), new PrintWriter(errors));
        int exitCode = Plainquery.run(new Surroundings(variables, terminal, new Cleanups()), arguments);
        return new Invocation(exitCode, output.toString(), errors.toString());
    }
}
