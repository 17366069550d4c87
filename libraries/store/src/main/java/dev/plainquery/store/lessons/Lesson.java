package dev.plainquery.store.lessons;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.events.errors.SqlErrorKind;
import dev.plainquery.events.query.Strategy;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One thing that was learned about a connection. Tables are named by their labels. */
@JsonSubTypes({
    @JsonSubTypes.Type(Lesson.Solution.class),
    @JsonSubTypes.Type(Lesson.FailedAttempt.class),
    @JsonSubTypes.Type(Lesson.FixStrategy.class),
    @JsonSubTypes.Type(Lesson.NameCorrection.class),
    @JsonSubTypes.Type(Lesson.TableRelationship.class),
    @JsonSubTypes.Type(Lesson.ColumnMapping.class),
    @JsonSubTypes.Type(Lesson.DialectLearning.class)
})
public sealed interface Lesson {
    /** What makes two lessons of one list the same lesson. */
    String identity();

    /** A question and the query that answers it. */
    record Solution(String question, String instructions, String sqlQuery, ProblemKind problem, Reuse reuse)
            implements Lesson {
        public Meaning meaning() {
            return new Meaning(question, instructions);
        }

        @Override
        public String identity() {
            return meaning().key();
        }
    }

    /**
     * A query that did not answer a question.
     *
     * @param rejected true when it ran and a person called it wrong, which bars it as a solution
     */
    record FailedAttempt(String question, String instructions, String sqlQuery, String analysis, boolean rejected)
            implements Lesson {
        public static String identity(Meaning meaning, String sql, boolean rejected) {
            return Digest.of(meaning.key(), Meaning.tidy(sql), String.valueOf(rejected));
        }

        public Meaning meaning() {
            return new Meaning(question, instructions);
        }

        @Override
        public String identity() {
            return identity(meaning(), sqlQuery, rejected);
        }
    }

    /** @param advice the last change that worked, or a curator's words; empty while none has */
    record FixStrategy(SqlErrorKind errorKind, Strategy strategy, String advice, int worked, int tried)
            implements Lesson {
        @Override
        public String identity() {
            return errorKind + " " + strategy;
        }
    }

    /** @param table the table that has the corrected column; null when the name is a table's */
    record NameCorrection(
            String written, String corrected, @Nullable String table) implements Lesson {
        @Override
        public String identity() {
            return Digest.of(written, corrected, Objects.toString(table, ""));
        }
    }

    /** Which table holds what a word names. */
    record TableRelationship(String term, String table) implements Lesson {
        @Override
        public String identity() {
            return Digest.of(Words.stems(term).toString(), table);
        }
    }

    /** Which column a word means. */
    record ColumnMapping(String term, String table, String column) implements Lesson {
        @Override
        public String identity() {
            return Digest.of(Words.stems(term).toString(), table, column);
        }
    }

    /**
     * Something that this database does not take, and what to write instead.
     *
     * @param question the last question that led to it; empty for advice that holds for every question
     */
    record DialectLearning(String written, String advice, String question) implements Lesson {
        @Override
        public String identity() {
            return Words.fold(written);
        }
    }
}
