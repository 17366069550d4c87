package dev.plainquery.sqlgen.mending;

import dev.plainquery.events.errors.SqlError;
import dev.plainquery.events.query.Attempt;
import dev.plainquery.events.query.Author;
import dev.plainquery.events.query.Draft;
import dev.plainquery.events.query.Strategy;
import dev.plainquery.model.Template;
import dev.plainquery.sqlgen.prompts.Job;
import dev.plainquery.sqlgen.writing.QueryTexts;
import dev.plainquery.store.lessons.Literals;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The attempts of a query whose last one failed. */
final class History {
    private static final Template ATTEMPT = Template.named(History.class, "attempt.txt");
    /** A runaway query in the prompt would crowd out the schema. */
    private static final int LONGEST_EARLIER_QUERY = 2_000;

    private final Job job;
    private final Draft failed;
    private final List<Attempt> attempts;
    private final QueryTexts texts;

    History(Job job, Draft failed) {
        this.job = job;
        this.failed = failed;
        this.attempts = job.trail().attempts();
        this.texts = new QueryTexts(job.dialect().grammar());
    }

    Draft failed() {
        return failed;
    }

    QueryTexts texts() {
        return texts;
    }

    boolean isUsersOwn() {
        return job.query().question().isBlank() || failed.writtenBy() == Author.USER;
    }

    Attempt last() {
        return attempts.getLast();
    }

    SqlError error() {
        return Objects.requireNonNull(last().error(), "The last attempt did not fail");
    }

    int count() {
        return attempts.size();
    }

    int attemptsLeft() {
        return job.query().options().mostAttempts() - attempts.size();
    }

    Optional<Attempt> beforeLast() {
        return attempts.size() < 2 ? Optional.empty() : Optional.of(attempts.get(attempts.size() - 2));
    }

    boolean used(Strategy strategy) {
        return attempts.stream()
                .anyMatch(attempt ->
                        attempt.mending() != null && attempt.mending().strategy() == strategy);
    }

    /** Whether this query has failed already, as the model wrote it or as code mended it. */
    boolean holds(String sql) {
        String canonical = texts.canonical(sql);
        Stream<String> asWritten = failed.candidates().size() == 1 ? failed.candidates().stream() : Stream.of();
        return Stream.concat(attempts.stream().map(Attempt::sql), asWritten)
                .map(texts::canonical)
                .anyMatch(canonical::equals);
    }

    /** Whether the last attempt turned out the same as an earlier one, once code had mended it. */
    boolean endsInRepeat() {
        return attempts.subList(0, attempts.size() - 1).stream()
                .anyMatch(earlier -> earlier.sql().equals(last().sql()));
    }

    String forPerson() {
        return listed(Attempt::sql, error -> error.failure().message());
    }

    String forModel() {
        return listed(this::sqlForModel, SqlError::forModel);
    }

    /** Only the last draft says who wrote it, so an earlier query that no model mended may have come from memory. */
    String sqlForModel(Attempt attempt) {
        if (job.library().indexes().sharesValues()) {
            return attempt.sql();
        }
        boolean madeUp = attempt.mending() != null || job.query().question().isBlank();
        Author author = attempt.equals(last()) ? failed.writtenBy() : madeUp ? Author.MODEL : Author.MEMORY;
        return Literals.withoutStored(attempt, author, job.words());
    }

    private String listed(Function<Attempt, String> sql, Function<SqlError, String> error) {
        List<String> entries = new ArrayList<>();
        for (Attempt attempt : attempts) {
            String text = sql.apply(attempt);
            boolean whole = entries.size() == attempts.size() - 1 || text.length() <= LONGEST_EARLIER_QUERY;
            entries.add(ATTEMPT.fill(Map.of(
                    "number", entries.size() + 1,
                    "sql", whole ? text : text.substring(0, LONGEST_EARLIER_QUERY) + " ...",
                    "error", attempt.error() == null ? "none" : error.apply(attempt.error()))));
        }
        return String.join("\n", entries);
    }
}
