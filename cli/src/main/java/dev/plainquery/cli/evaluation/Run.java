package dev.plainquery.cli.evaluation;

import dev.plainquery.cli.evaluation.Outcome.Verdict;
import dev.plainquery.cli.process.Terminal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Works through a suite's conversations, going on from an earlier run that was not finished. */
final class Run {

    /** Finds or makes the connection for a question's {@code database}. */
    interface Connections {
        String to(String database) throws IOException, InterruptedException;
    }

    private final Examiner examiner;
    private final Journal journal;
    private final Terminal terminal;

    Run(Examiner examiner, Journal journal, Terminal terminal) {
        this.examiner = examiner;
        this.journal = journal;
        this.terminal = terminal;
    }

    Report through(List<List<Question>> conversations, Connections connections, boolean resume)
            throws IOException, InterruptedException {
        int total = conversations.stream().mapToInt(List::size).sum();
        Map<String, Outcome> earlier = resume ? journal.read() : Map.of();
        // A follow-up needs the turns before it, so a conversation is kept or repeated whole.
        Predicate<List<Question>> isDone = turns -> turns.stream()
                .map(question -> earlier.get(question.id()))
                .allMatch(outcome -> outcome != null && outcome.verdict() != Verdict.POSTPONED);
        boolean wasFinished = conversations.stream().allMatch(isDone);
        List<Outcome> outcomes = new ArrayList<>();
        List<List<Question>> remaining = new ArrayList<>();
        for (List<Question> turns : conversations) {
            if (!wasFinished && isDone.test(turns)) {
                turns.forEach(question -> outcomes.add(earlier.get(question.id())));
            } else {
                remaining.add(turns);
            }
        }
        if (!outcomes.isEmpty()) {
            terminal.note("Going on from an unfinished run, in which " + outcomes.size() + " of " + total
                    + " questions were done. --restart begins again.");
        }
        journal.startWith(outcomes);
        for (List<Question> turns : remaining) {
            List<Outcome> marked =
                    examiner.examine(turns, connections.to(turns.getFirst().database()));
            journal.add(marked);
            for (Outcome outcome : marked) {
                outcomes.add(outcome);
                terminal.note("[%d/%d] %-9s %s"
                        .formatted(outcomes.size(), total, outcome.verdict().label(), outcome.question()));
            }
        }
        return new Report(outcomes);
    }
}
