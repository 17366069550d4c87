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
