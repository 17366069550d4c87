package dev.plainquery.cli.asking;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.cli.formats.Format;
import dev.plainquery.cli.process.ExitCodes;
import dev.plainquery.cli.process.Terminal;
import dev.plainquery.cli.server.Answer;
import dev.plainquery.cli.server.Grid;
import java.util.List;
import java.util.function.Consumer;

/** Prints an answer. In CSV and JSON, all but the rows goes to standard error. */
final class AnswerPrinter {

    private final Terminal terminal;
    private final Format format;
    private final Consumer<String> prose;

    AnswerPrinter(Terminal terminal, Format format) {
        this.terminal = terminal;
        this.format = format;
        this.prose = format == Format.TABLE ? terminal::print : terminal::note;
    }

    /** Returns the exit code. */
    int print(Answer answer) {
        terminal.note("");
        if (answer.status().equals("needs_clarification")) {
            prose.accept(answer.text("/response"));
            printChoices(answer);
            return ExitCodes.NEEDS_CLARIFICATION;
        }
        if (!answer.succeeded() || answer.json().path("result_expired").asBoolean()) {
            printFailure(answer);
            return ExitCodes.FAILED;
        }
        if (answer.hasRows()) {
            printRows(answer);
        } else {
            printWords(answer);
        }
        answer.list("/warnings")
                .forEach(warning ->
                        prose.accept("Warning: " + warning.path("message").asText()));
        return ExitCodes.DONE;
    }

    private void printRows(Answer answer) {
        prose.accept(answer.text("/sql_query") + "\n");
        terminal.print(format.of(answer.grid()));
        prose.accept("\n" + answer.text("/response"));
        prose.accept((answer.text("/explanation") + " " + authorship(answer)).strip());
        if (answer.isTruncated()) {
            prose.accept("Warning: these are only the first " + answer.text("/row_count")
                    + " rows. Raise --max-rows, or ask for less.");
        }
    }

    /** A program that asked for CSV or JSON gets that, whatever the answer is. */
    private void printWords(Answer answer) {
        String field = answer.text("/sql_query").isEmpty() ? "response" : "sql_query";
        String text = answer.text("/" + field);
        terminal.print(format == Format.TABLE ? text : format.of(Grid.of(List.of(field), List.of(List.of(text)))));
        answer.list("/sources")
                .forEach(
                        source -> prose.accept("Source: " + source.path("title").asText() + " <"
                                + source.path("url").asText() + ">"));
        printChoices(answer);
    }

    private void printChoices(Answer answer) {
        List<JsonNode> choices = answer.list("/choices").toList();
        for (int index = 0; index < choices.size(); index++) {
            prose.accept("  " + (index + 1) + ". " + choices.get(index).asText());
        }
    }

    private void printFailure(Answer answer) {
        if (!answer.text("/sql_query").isEmpty()) {
            terminal.note(answer.text("/sql_query") + "\n");
        }
        terminal.note((answer.text("/response") + "\n" + answer.text("/error/hint")).strip());
    }

    private static String authorship(Answer answer) {
        String author =
                switch (answer.text("/written_by")) {
                    case "model" -> "written by the model";
                    case "rules" -> "written by the rule planner";
                    case "memory" ->
                        answer.json().path("verified").asBoolean() ? "remembered, and verified" : "remembered";
                    default -> "written by you";
                };
        return "(SQL " + author + "; " + answer.text("/connection") + "; " + answer.text("/usage/elapsed_ms") + " ms)";
    }
}
