package dev.plainquery.sqlgen.mending;

import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.events.QueryConcluded;
import dev.plainquery.events.QueryEvent;
import dev.plainquery.events.QueryPaused;
import dev.plainquery.events.SqlGenerated;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.Failure;
import dev.plainquery.events.errors.SqlError;
import dev.plainquery.events.errors.SqlErrorKind;
import dev.plainquery.events.query.Author;
import dev.plainquery.events.query.Checkpoint;
import dev.plainquery.events.query.Draft;
import dev.plainquery.events.query.Mending;
import dev.plainquery.events.query.Reply;
import dev.plainquery.events.query.Stage;
import dev.plainquery.events.query.Strategy;
import dev.plainquery.events.query.Trail;
import dev.plainquery.model.Template;
import dev.plainquery.sqlgen.lessons.Advice;
import dev.plainquery.sqlgen.prompts.Consultation;
import dev.plainquery.sqlgen.prompts.Job;
import dev.plainquery.sqlgen.prompts.Phrases;
import dev.plainquery.sqlgen.replies.ModelReply;
import dev.plainquery.sqlgen.research.Focus;
import dev.plainquery.sqlgen.research.ViewIndexes;
import dev.plainquery.sqlgen.search.SchemaSearch.ColumnHit;
import dev.plainquery.sqlgen.writing.RuleWriting;
import dev.plainquery.sqlgen.writing.SqlModel;
import dev.plainquery.sqlgen.writing.ThoroughWriting;
import dev.plainquery.sqlgen.writing.Written;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Has the model mend a query that code could not, by ever stronger means, and decides when to stop. */
public final class Mender {
    private static final Template MEND = Template.named(Mender.class, "mend.txt");
    private static final Template HELP = Template.named(Mender.class, "help.txt");
    private static final Phrases PHRASES = new Phrases(Mender.class, "phrases.txt");
    private static final int MOST_NAMES = 3;
    private static final int COLUMNS_PER_NAME = 5;

    private final RuleWriting rules;

    public Mender(RuleWriting rules) {
        this.rules = rules;
    }

    public QueryEvent mend(Job job, Draft failed, Optional<SqlModel> model, Function<SqlError, Advice> lessons) {
        History history = new History(job, failed);
        if (history.error().kind() == SqlErrorKind.SUSPECT) {
            return SecondLook.ask(job, history, model, () -> lessons.apply(history.error()));
        }
        Optional<QueryEvent> suspectAgain = SecondLook.fallBack(job, history);
        if (suspectAgain.isPresent()) {
            return suspectAgain.get();
        }
        if (model.isEmpty()) {
            Optional<QueryEvent> planned =
                    failed.writtenBy() == Author.MEMORY ? byRules(job, job.trail(), history) : Optional.empty();
            return planned.orElseGet(
                    () -> stop(job, job.trail(), history, history.error().failure()));
        }
        boolean helped = job.trail().approvals().passed().contains(Checkpoint.ERROR);
        if (history.attemptsLeft() <= 0
                || (history.attemptsLeft() == 1 && job.mustPauseAt(Checkpoint.ERROR))
                || (history.endsInRepeat() && history.used(Strategy.RETHINK) && !helped)) {
            return stop(job, job.trail(), history, exhausted(job, history));
        }
        Advice advice = lessons.apply(history.error());
        Strategy strategy = Escalation.next(history, advice.strategy());
        return attempt(model.get().consult(job, advice, focusOn(job, history)), model.get(), history, strategy);
    }

    /** The failed query's own tables stay on offer, and its offending names are searched for afresh. */
    static Focus focusOn(Job job, History history) {
        ViewIndexes indexes = job.library().indexes();
        Stream<TableName> read = history.texts().tableNames(history.last().sql()).stream()
                .flatMap(name -> indexes.catalog().tablesNamed(name).stream())
                .map(Table::name);
        Stream<TableName> found = offendingNames(history).stream()
                .flatMap(name -> indexes.columnsLike(name, 1).stream())
                .map(ColumnHit::table);
        return job.focus()
                .plus(
                        String.join(" ", offendingNames(history)),
                        Stream.concat(read, found).toList());
    }

    private QueryEvent attempt(Consultation consultation, SqlModel model, History history, Strategy strategy) {
        Job job = consultation.job();
        Optional<QueryEvent> planned =
                strategy == Strategy.RETHINK ? byRules(job, consultation.trail(), history) : Optional.empty();
        if (planned.isPresent()) {
            return planned.get();
        }
        job.begin(
                Stage.MEND,
                switch (strategy) {
                    case FIX_DIRECTLY -> "Mending the query";
                    case CONVERT_TYPES -> "Mending the query by converting types safely";
                    case SKIP_UNREADABLE -> "Mending the query by leaving out unreadable values";
                    case RETHINK -> "Rethinking the query from the start";
                });
        Written written = Written.by(() -> ask(consultation, history, strategy));
        Trail trail = consultation.trail();
        boolean byUser = history.isUsersOwn();
        return switch (written) {
            case Written.Queries queries -> {
                List<ModelReply.Sql> fresh = queries.replies().stream()
                        .filter(reply -> !history.holds(reply.sql()))
                        .toList();
                if (!fresh.isEmpty()) {
                    List<String> texts = new Written.Queries(fresh).texts();
                    Mending mending = Escalation.record(strategy, history.error(), fresh.getFirst());
                    yield new SqlGenerated(
                            job.query(),
                            trail,
                            model.draft(job, texts, mending, Disclosures.ofMending(history, strategy, texts)));
                }
                yield strategy == Strategy.RETHINK || history.used(Strategy.RETHINK)
                        ? stop(job, trail, history, exhausted(job, history))
                        : attempt(consultation, model, history, Strategy.RETHINK);
            }
            case Written.Declined declined ->
                byUser || job.mustPauseAt(Checkpoint.ERROR)
                        ? stop(job, trail, history, history.error().failure())
                        : QueryConcluded.askedBack(job.query(), trail, Reply.of(declined.words()));
            case Written.Failed failed ->
                byUser || history.failed().writtenBy() == Author.RULES
                        ? stop(job, trail, history, history.error().failure())
                        : byRules(job, trail, history).orElseGet(() -> stop(job, trail, history, failed.failure()));
        };
    }

    /** The planner's query, unless it has been tried. It is likelier to be right than a model that keeps failing. */
    private Optional<QueryEvent> byRules(Job job, Trail trail, History history) {
        return history.isUsersOwn()
                ? Optional.empty()
                : rules.standIn(job, trail)
                        .filter(planned ->
                                !history.holds(planned.draft().candidates().getFirst()))
                        .map(QueryEvent.class::cast);
    }

    private static List<ModelReply> ask(Consultation consultation, History history, Strategy strategy) {
        Job job = consultation.job();
        String background = Stream.concat(Stream.of(history.forModel()), nearestColumns(job, history))
                .collect(Collectors.joining("\n", "", "\n"));
        String advice = PHRASES.fill(
                strategy.name(), Map.of("converting", job.dialect().coaching().converting()));
        // With no question there is nothing to analyse: the user's own SQL is all that says what is wanted.
        return strategy == Strategy.RETHINK && !job.query().question().isBlank()
                ? ThoroughWriting.ask(consultation, background + advice + "\n")
                : List.of(consultation.askForQuery(MEND.fill(Map.of("background", background, "strategy", advice)), 0));
    }

    private static Stream<String> nearestColumns(Job job, History history) {
        return offendingNames(history).stream().flatMap(name -> {
            String columns = columnsLike(job, name);
            return columns.isEmpty()
                    ? Stream.of()
                    : Stream.of(PHRASES.fill("nearest", Map.of("name", name, "columns", columns)));
        });
    }

    private static String columnsLike(Job job, String text) {
        ViewIndexes indexes = job.library().indexes();
        return indexes.columnsLike(text, COLUMNS_PER_NAME).stream()
                .map(hit -> indexes.spelling().column(hit.table(), hit.column()))
                .collect(Collectors.joining(", "));
    }

    private static List<String> offendingNames(History history) {
        return history.error().kind() == SqlErrorKind.SUSPECT
                ? List.of()
                : history.error().names().stream().limit(MOST_NAMES).toList();
    }

    /** A person is asked for help first, where one is to be asked. */
    private static QueryEvent stop(Job job, Trail trail, History history, Failure failure) {
        return job.mustPauseAt(Checkpoint.ERROR) && history.attemptsLeft() > 0
                ? new QueryPaused(
                        job.query(),
                        trail,
                        Checkpoint.ERROR,
                        HELP.fill(Map.of("attempts", history.forPerson())),
                        history.failed())
                : QueryConcluded.failed(
                        job.query(), trail, failure, history.failed().writtenBy());
    }

    private static Failure exhausted(Job job, History history) {
        Failure last = history.error().failure();
        String near = columnsLike(job, job.query().question() + " " + String.join(" ", offendingNames(history)));
        String stopped = history.attemptsLeft() > 0
                ? "The model kept writing a query that fails."
                : "No query worked in " + history.count() + (history.count() == 1 ? " attempt." : " attempts.");
        return new Failure(
                ErrorCode.ATTEMPTS_EXHAUSTED,
                stopped + " The last error: " + last.message(),
                (last.hint() == null ? "" : last.hint() + " ")
                        + (near.isEmpty() ? "" : "The nearest columns are " + near + ". ")
                        + "Ask again and name the table or column that you mean, or send the SQL.");
    }
}
