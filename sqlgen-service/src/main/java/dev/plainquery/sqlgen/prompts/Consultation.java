package dev.plainquery.sqlgen.prompts;

import dev.plainquery.catalog.TableName;
import dev.plainquery.events.query.Stage;
import dev.plainquery.events.query.Trail;
import dev.plainquery.model.Completion;
import dev.plainquery.model.Model;
import dev.plainquery.model.Prompt;
import dev.plainquery.model.PromptTooLongException;
import dev.plainquery.sqlgen.lessons.Advice;
import dev.plainquery.sqlgen.replies.ModelReply;
import dev.plainquery.sqlgen.replies.ReplyReader;
import dev.plainquery.sqlgen.research.Findings;
import dev.plainquery.sqlgen.research.Focus;
import dev.plainquery.sqlgen.research.SchemaOffer;
import java.util.Collection;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;

/** One job's calls of the model: each prompt fitted to the model's window, and every call counted. */
public final class Consultation {
    private static final int OUTPUT_TOKENS = 800;
    private static final int LONG_OUTPUT_TOKENS = 2400;
    /** A small model is mostly cut off because it repeats itself, and at temperature 0 it would do so again. */
    private static final double LOOP_BREAKING = 0.4;

    private static final int MOST_SHRINKINGS = 3;
    /** SQL and names take more tokens for their length than the estimate, which is made for prose. */
    private static final double SAFE_SHARE = 0.75;

    private final Job job;
    private final Model model;
    private final Advice advice;
    private final int usualPromptTokens;
    private final Briefing briefing;
    private final AtomicReference<Trail> trail;
    private Focus focus;
    private Findings findings;

    /** Does the research. */
    public Consultation(Job job, Model model, Advice advice, Focus focus, int usualPromptTokens) {
        this.job = job;
        this.model = model;
        this.advice = advice;
        this.usualPromptTokens = usualPromptTokens;
        this.briefing = new Briefing(job);
        this.trail = new AtomicReference<>(job.trail());
        this.focus = focus.plus("", advice.tables());
        this.findings = job.library().research(this.focus);
    }

    public Job job() {
        return job;
    }

    /** The job's trail, with the calls so far and the schema last offered. */
    public Trail trail() {
        return Objects.requireNonNull(trail.get());
    }

    /** Researches again, with more to go on. Not while calls are under way. */
    public void widen(String context, Collection<TableName> tables) {
        focus = focus.plus(context, tables);
        findings = job.library().research(focus);
    }

    public ModelReply askForQuery() {
        return askForQuery(Briefing.PHRASES.get("write"), 0);
    }

    /** Asks once more after a reply that is of no use. */
    public ModelReply askForQuery(String task, double temperature) {
        ReplyReader reader = new ReplyReader(
                job.dialect().grammar(),
                name -> !job.library().indexes().catalog().tablesNamed(name).isEmpty());
        ModelReply reply = reader.read(complete(task, temperature, OUTPUT_TOKENS));
        if (reply instanceof ModelReply.Unusable unusable) {
            job.begin(Stage.DESIGN, "The model's reply held no whole query; asking again");
            String complaint = Briefing.PHRASES.get(
                    switch (unusable) {
                        case CUT_OFF -> "cut off";
                        case NO_QUERY -> "no query";
                        case SEVERAL_QUERIES -> "several queries";
                    });
            double again = unusable == ModelReply.Unusable.CUT_OFF ? Math.max(temperature, LOOP_BREAKING) : temperature;
            return reader.read(complete(task + "\n" + complaint, again, LONG_OUTPUT_TOKENS));
        }
        return reply;
    }

    public String askForNotes(String task) {
        return complete(task, 0, OUTPUT_TOKENS / 2).text();
    }

    private Completion complete(String task, double temperature, int outputTokens) {
        int mostTokens = Integer.MAX_VALUE;
        for (int shrinkings = 0; ; shrinkings++) {
            int cap = Math.min(outputTokens, model.contextTokens() / 3);
            Prompt prompt = prompt(
                    task, temperature, cap, Math.min(mostTokens, (int) (SAFE_SHARE * (model.contextTokens() - cap))));
            try {
                Completion completion = model.complete(prompt, job.query().deadline());
                trail.updateAndGet(before -> before.plusUsage(completion.usage()));
                return completion;
            } catch (PromptTooLongException tooLong) {
                if (shrinkings == MOST_SHRINKINGS) {
                    throw tooLong;
                }
                job.begin(Stage.DESIGN, "Shortening the prompt to fit the model");
                mostTokens = (int) (SAFE_SHARE * prompt.estimatedTokens());
            }
        }
    }

    /** Lessons give way before the schema does. */
    private Prompt prompt(String task, double temperature, int cap, int mostTokens) {
        Advice fitting = tokensBesideSchema(advice, task) > mostTokens / 2 ? Advice.NONE : advice;
        int beside = tokensBesideSchema(fitting, task);
        SchemaOffer schema = job.library()
                .schema(findings, Math.max(usualPromptTokens - beside, usualPromptTokens / 2), mostTokens - beside);
        if (schema.tables().isEmpty() && !findings.needed().isEmpty()) {
            throw new PromptTooLongException();
        }
        trail.updateAndGet(before -> before.withOffer(job.offerOf(schema.tables(), schema.tokens())));
        return new Prompt(
                briefing.system(schema.text()),
                briefing.user(findings, schema.tables()::contains, fitting, task),
                temperature,
                cap);
    }

    private int tokensBesideSchema(Advice included, String task) {
        return Prompt.estimateTokens(briefing.system(""))
                + Prompt.estimateTokens(briefing.user(findings, table -> true, included, task));
    }
}
