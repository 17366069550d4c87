package dev.plainquery.cli.process;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.regex.Pattern;

/** The standard streams. All that is printed passes through here, so that no data can give the terminal orders. */
public record Terminal(BufferedReader input, PrintWriter output, PrintWriter errors) {

    /** Control characters other than tabs and line ends, and the marks that reorder text. */
    private static final Pattern HARMFUL =
            Pattern.compile("[\\p{Cc}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}&&[^\\t\\n\\r]]|\\r(?!\\n)");

    public static Terminal ofProcess() {
        return new Terminal(
                new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8)),
                new PrintWriter(System.out, false, StandardCharsets.UTF_8),
                new PrintWriter(System.err, false, StandardCharsets.UTF_8));
    }

    /** The escapes are JSON's, so JSON keeps its meaning. */
    public static String harmless(String text) {
        return HARMFUL.matcher(text)
                .replaceAll(found -> "\\\\u%04x".formatted((int) found.group().charAt(0)));
    }

    /** A line of the answer. */
    public void print(String text) {
        output.println(harmless(text));
        if (output.checkError()) {
            throw new CommandFailure("Standard output was closed before the whole answer was written.");
        }
    }

    /** A line of progress or explanation, which stays out of a pipe. */
    public void note(String text) {
        errors.println(harmless(text));
        errors.flush();
    }

    /** Empty at the end of input. */
    public Optional<String> ask(String prompt) {
        errors.print(prompt);
        errors.flush();
        try {
            return Optional.ofNullable(input.readLine());
        } catch (IOException unreadable) {
            throw new CommandFailure("Standard input could not be read.", unreadable);
        }
    }
}
