package dev.plainquery.learning.knowledge;

import static dev.plainquery.learning.Fields.LONGEST_NAME;
import static dev.plainquery.learning.Fields.LONGEST_SQL;
import static dev.plainquery.learning.Fields.LONGEST_TEXT;
import static dev.plainquery.learning.Fields.invalid;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.catalog.access.View;
import dev.plainquery.events.errors.SqlErrorKind;
import dev.plainquery.events.query.Caller;
import dev.plainquery.events.query.Strategy;
import dev.plainquery.events.query.Warning;
import dev.plainquery.learning.Fields;
import dev.plainquery.learning.mining.NamedNeeds;
import dev.plainquery.learning.mining.Solved;
import dev.plainquery.store.lessons.Audience;
import dev.plainquery.store.lessons.Basis;
import dev.plainquery.store.lessons.Lesson;
import dev.plainquery.store.lessons.LessonList;
import dev.plainquery.store.lessons.Meaning;
import dev.plainquery.store.lessons.Needs;
import dev.plainquery.store.lessons.ProblemKind;
import dev.plainquery.store.lessons.Reuse;
import dev.plainquery.store.lessons.Standing;
import dev.plainquery.store.lessons.StoredLesson;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Makes a lesson of an entry that a curator sent. What the lesson needs is always worked out afresh. */
final class EntryReader {
    private final Curator curator;
    private final Fields fields;
    private final Audience audience;
    private final Standing standing;
    private final View view;
    private final Instant learnedAt;
    private final boolean retired;

    private record Read(Lesson lesson, Needs needs) {}

    private EntryReader(Curator curator, Fields fields, Audience audience, Instant learnedAt, boolean retired) {
        this.curator = curator;
        this.fields = fields;
        this.learnedAt = learnedAt;
        this.retired = retired;
        this.view = audience.viewIn(curator.snapshot());
        Standing stated = fields.typed("standing", Standing.class).orElse(null);
        boolean verified =
                fields.typed("verified", Boolean.class).orElse(stated == null || stated == Standing.VERIFIED);
        boolean claimed = stated == Standing.CLAIMED && audience.owner() != null;
        this.standing = verified ? Standing.VERIFIED : claimed ? Standing.CLAIMED : Standing.OBSERVED;
        this.audience = verified ? audience.shared() : audience;
    }

    /** A new entry, which holds for the curator's own view. The check returns a solution's SQL as it is to be kept. */
    static StoredLesson added(Curator curator, LessonList list, JsonNode entry, UnaryOperator<String> check) {
        Fields fields = new Fields(entry);
        StoredLesson lesson = new EntryReader(
                        curator, fields, Audience.sharedWith(curator.caller()), Instant.now(), false)
                .read(list, check);
        fields.refuseOthers(
                "id", "problem", "role", "view", "owner", "owner_name", "learned_at", "times_seen", "retired");
        return lesson;
    }

    /** An entry of an export, which keeps its audience and its age. */
    static StoredLesson restored(Curator curator, LessonList list, JsonNode entry) {
        Fields fields = new Fields(entry);
        String role = fields.optional("role", LONGEST_NAME).orElse(Caller.ADMINISTRATOR_ROLE);
        Audience audience = new Audience(
                role,
                fields.optional("view", LONGEST_TEXT).orElse(role),
                fields.optional("owner", LONGEST_TEXT).orElse(null),
                fields.optional("owner_name", LONGEST_TEXT).orElse(null));
        if (!audience.view().equals(role) && !audience.view().startsWith(role + "\n")) {
            throw invalid("The field \"view\" is not a view of the role \"" + role + "\".");
        }
        Instant learnedAt = fields.typed("learned_at", Instant.class)
                .filter(Instant.now()::isAfter)
                .orElseGet(Instant::now);
        boolean retired = fields.typed("retired", Boolean.class).orElse(false);
        StoredLesson lesson = new EntryReader(curator, fields, audience, learnedAt, retired)
                .read(list, UnaryOperator.identity())
                .seen(Math.max(1, fields.typed("times_seen", Integer.class).orElse(1)));
        fields.refuseOthers("id", "problem");
        return lesson;
    }

    private StoredLesson read(LessonList list, UnaryOperator<String> check) {
        Read read =
                switch (list) {
                    case SUCCESSFUL_SOLUTIONS -> solution(check);
                    case FAILED_ATTEMPTS ->
                        named(new Lesson.FailedAttempt(
                                fields.required("question", LONGEST_TEXT),
                                text("instructions"),
                                fields.required("sql_query", LONGEST_SQL),
                                fields.required("analysis", LONGEST_TEXT),
                                fields.typed("rejected", Boolean.class).orElse(false)));
                    case FIX_STRATEGIES -> named(strategy());
                    case NAME_CORRECTIONS ->
                        named(new Lesson.NameCorrection(
                                name("written"),
                                name("corrected"),
                                fields.optional("table", LONGEST_NAME).orElse(null)));
                    case TABLE_RELATIONSHIPS -> named(new Lesson.TableRelationship(term(), name("table")));
                    case COLUMN_MAPPINGS -> named(new Lesson.ColumnMapping(term(), name("table"), name("column")));
                    case DIALECT_LEARNINGS ->
                        named(new Lesson.DialectLearning(
                                fields.required("written", LONGEST_TEXT),
                                fields.required("advice", LONGEST_TEXT),
                                text("question")));
                };
        return StoredLesson.of(read.lesson(), audience, standing, read.needs(), learnedAt);
    }

    private Read solution(UnaryOperator<String> check) {
        Meaning meaning = new Meaning(fields.required("question", LONGEST_TEXT), text("instructions"));
        String sql = check.apply(fields.required("sql_query", LONGEST_SQL));
        String basis = fields.optional("basis", LONGEST_TEXT).orElseGet(() -> Basis.of(curator.snapshot()));
        Optional<LocalDate> validOn = fields.typed("valid_on", LocalDate.class);
        List<Warning> warnings = fields.typed("warnings", JsonNode[].class).stream()
                .flatMap(Stream::of)
                .map(EntryReader::warning)
                .toList();
        if (retired) {
            Reuse reuse = new Reuse(basis, validOn.orElse(null), List.of(), warnings, null);
            ProblemKind problem = fields.typed("problem", ProblemKind.class).orElse(ProblemKind.LISTING);
            return new Read(
                    new Lesson.Solution(meaning.question(), meaning.hint(), sql, problem, reuse), Needs.UNKNOWN);
        }
        Solved solved = Solved.of(meaning, sql, curator.snapshot(), view);
        Instant writtenAt = validOn.map(
                        day -> day.atStartOfDay(curator.snapshot().settings().timeZone())
                                .toInstant())
                .orElse(learnedAt);
        return new Read(solved.solution(basis, writtenAt, warnings, null), solved.needs());
    }

    private static Warning warning(JsonNode sent) {
        Fields warning = new Fields(sent);
        return new Warning(
                warning.requiredTyped("code", Warning.Code.class), warning.required("message", LONGEST_TEXT));
    }

    private Lesson strategy() {
        int worked = fields.typed("worked", Integer.class).orElse(1);
        int tried = fields.typed("tried", Integer.class).orElse(worked);
        if (worked < 0 || worked > tried) {
            throw invalid("The field \"worked\" must be from 0 to \"tried\".");
        }
        return new Lesson.FixStrategy(
                fields.requiredTyped("error_kind", SqlErrorKind.class),
                fields.requiredTyped("strategy", Strategy.class),
                text("advice"),
                worked,
                tried);
    }

    private Read named(Lesson lesson) {
        return new Read(lesson, retired ? Needs.UNKNOWN : NamedNeeds.of(lesson, view));
    }

    private String term() {
        String term = name("term");
        if (standing == Standing.VERIFIED && Meaning.subjectWords(term).isEmpty()) {
            throw invalid("The term \"" + term + "\" has no word that a question could be matched by.");
        }
        return term;
    }

    private String name(String field) {
        return fields.required(field, LONGEST_NAME);
    }

    private String text(String field) {
        return fields.optional(field, LONGEST_TEXT).orElse("");
    }
}
