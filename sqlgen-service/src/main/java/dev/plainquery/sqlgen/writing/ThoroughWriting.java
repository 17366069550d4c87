package dev.plainquery.sqlgen.writing;

import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.events.query.Stage;
import dev.plainquery.model.Template;
import dev.plainquery.sqlgen.prompts.Consultation;
import dev.plainquery.sqlgen.prompts.Job;
import dev.plainquery.sqlgen.replies.ModelReply;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Three rounds with the model: analyse the question, map it to real fields, then write several queries to vote on. */
public final class ThoroughWriting {
    private static final Template ANALYSE = Template.named(ThoroughWriting.class, "analyse.txt");
    private static final Template MAP = Template.named(ThoroughWriting.class, "map.txt");
    private static final Template CANDIDATE = Template.named(ThoroughWriting.class, "candidate.txt");
    private static final List<String> APPROACHES = DataFiles.lines(ThoroughWriting.class, "approaches.txt");
    private static final double VARIED_TEMPERATURE = 0.5;

    private ThoroughWriting() {}

    /** @param background what went wrong before, ending in a line break; empty on a first try */
    public static List<ModelReply> ask(Consultation consultation, String background) {
        return ask(consultation, background, Optional.empty());
    }

    /** Only the first candidate sees the proposal, so that the others make mistakes of their own. */
    static List<ModelReply> ask(Consultation consultation, String background, Optional<Proposal> proposal) {
        Job job = consultation.job();
        job.begin(Stage.THINK, "Analysing the question");
        String analysis = consultation.askForNotes(ANALYSE.fill(Map.of("background", background)));

        job.begin(Stage.RESEARCH, "Matching what it names to real columns");
        consultation.widen(analysis, List.of());
        FieldMap fields = FieldMap.checked(
                consultation.askForNotes(MAP.fill(Map.of("analysis", analysis))),
                job.library().indexes());
        consultation.widen("", fields.tables());

        job.begin(Stage.DESIGN, "Writing " + APPROACHES.size() + " candidate queries");
        List<CompletableFuture<ModelReply>> candidates = new ArrayList<>();
        for (String approach : APPROACHES) {
            String task = candidates.isEmpty() && proposal.isPresent()
                    ? proposal.get().task()
                    : CANDIDATE.fill(Map.of(
                            "background",
                            background,
                            "analysis",
                            analysis,
                            "fields",
                            fields.text(),
                            "approach",
                            approach));
            double temperature = candidates.isEmpty() ? 0 : VARIED_TEMPERATURE;
            candidates.add(CompletableFuture.supplyAsync(
                    () -> consultation.askForQuery(task, temperature), Thread::startVirtualThread));
        }
        return thoseThatCame(candidates);
    }

    /** A rate limit that stops one candidate should not lose the others. */
    private static List<ModelReply> thoseThatCame(List<CompletableFuture<ModelReply>> candidates) {
        List<ModelReply> replies = new ArrayList<>();
        RuntimeException failure = null;
        for (CompletableFuture<ModelReply> candidate : candidates) {
            try {
                replies.add(candidate.join());
            } catch (CompletionException failed) {
                failure = failed.getCause() instanceof RuntimeException cause ? cause : failed;
            }
        }
        if (replies.isEmpty() && failure != null) {
            throw failure;
        }
        return replies;
    }
}
