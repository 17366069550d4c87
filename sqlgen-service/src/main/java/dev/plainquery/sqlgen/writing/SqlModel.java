package dev.plainquery.sqlgen.writing;

import dev.plainquery.events.query.Author;
import dev.plainquery.events.query.Draft;
import dev.plainquery.events.query.Mending;
import dev.plainquery.events.query.Warning;
import dev.plainquery.model.Model;
import dev.plainquery.sqlgen.lessons.Advice;
import dev.plainquery.sqlgen.prompts.Consultation;
import dev.plainquery.sqlgen.prompts.Job;
import dev.plainquery.sqlgen.research.Focus;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The model that writes SQL, as one job uses it.
 *
 * @param writer what its drafts are signed with
 * @param usualPromptTokens the size that a prompt for a large schema is filled to
 */
public record SqlModel(Model model, String writer, int usualPromptTokens) {
    public Consultation consult(Job job, Advice advice, Focus focus) {
        return new Consultation(job, model, advice, focus, usualPromptTokens);
    }

    /**
     * A proposal that the model kept has the planner's vote as well as the model's. Where nothing can outvote it, its
     * plan is kept too, so that the planner can draft a follow-up.
     */
    Draft firstDraft(Job job, List<String> queries, Optional<Proposal> proposal) {
        String first = queries.getFirst();
        Optional<Proposal> kept = proposal.filter(made -> made.isKeptBy(first));
        if (kept.isEmpty()) {
            return draft(job, queries, null, List.of());
        }
        if (queries.size() > 1) {
            return draft(job, Stream.concat(Stream.of(first), queries.stream()).toList(), null, List.of());
        }
        Draft.Reading reading =
                new Draft.Reading(null, job.meaning(), kept.get().planned().plan(), writer);
        return new Draft(queries, Author.MODEL, false, reading, null, List.of());
    }

    public Draft draft(Job job, List<String> candidates, @Nullable Mending mending, List<Warning> warnings) {
        return new Draft(
                candidates,
                Author.MODEL,
                false,
                new Draft.Reading(null, job.meaning(), null, writer),
                mending,
                warnings);
    }
}
