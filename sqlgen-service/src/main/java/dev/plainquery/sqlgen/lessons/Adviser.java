package dev.plainquery.sqlgen.lessons;

import dev.plainquery.catalog.GlossaryEntry;
import dev.plainquery.catalog.TableName;
import dev.plainquery.events.errors.SqlError;
import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Strategy;
import dev.plainquery.store.lessons.Basis;
import dev.plainquery.store.lessons.Lesson;
import dev.plainquery.store.lessons.LessonList;
import dev.plainquery.store.lessons.Literals;
import dev.plainquery.store.lessons.Meaning;
import dev.plainquery.store.lessons.Standing;
import dev.plainquery.store.lessons.StoredLesson;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Chooses the few lessons that bear on one question or one error. */
final class Adviser {
    private static final double SIMILAR = 0.45;
    private static final double NEARLY_THE_SAME = 0.7;
    private static final double RELATED = 0.3;

    /** A solution that a person stands behind outranks any observed one that is not far closer to the question. */
    private static final double HEAD_START = 0.25;

    private static final int CANDIDATES = 8;
    private static final int MOST_EXAMPLES = 3;
    private static final int EXAMPLE_CHARACTERS = 600;
    private static final int NOTE_CHARACTERS = 400;

    /** The best lesson of each kind may pass the usual budget, since hard questions have long queries. */
    private static final int LONGEST_LESSON = 2_000;

    private static final Comparator<StoredLesson> STRONGEST_FIRST = Comparator.comparing(StoredLesson::standing)
            .thenComparingInt(StoredLesson::timesSeen)
            .reversed();

    private final Asker asker;
    private final Query query;
    private final Wording wording;
    private final Set<TableName> tables = new LinkedHashSet<>();

    Adviser(Asker asker, Query query) {
        this.asker = asker;
        this.query = query;
        this.wording = new Wording(asker, query.question());
    }

    Advice onQuestion() {
        List<String> words = Meaning.subjectWords(query.question());
        List<StoredLesson> lessons = new ArrayList<>(failures(words));
        lessons.addAll(terms(words));
        Stream.of(List.of(Shelf.ALWAYS), words)
                .flatMap(cues -> asker.search(Shelf.PITFALLS, cues, RELATED, 3, hit -> true).stream())
                .forEach(hit -> lessons.add(hit.lesson()));
        List<Advice.Example> examples = examples(words);
        boolean disputed = lessons.stream()
                .anyMatch(stored -> stored.lesson() instanceof Lesson.FailedAttempt failed && failed.rejected());
        return new Advice(examples, notes(lessons), tables, null, disputed);
    }

    Advice onError(SqlError error) {
        List<String> cues = Stream.concat(
                        error.names().stream().map(Shelf::errorWord),
                        Stream.of(error.kind().name()))
                .distinct()
                .toList();
        List<StoredLesson> found = asker.search(Shelf.REMEDIES, cues, 0, 2 * CANDIDATES, hit -> true).stream()
                .map(WordIndex.Hit::lesson)
                .sorted(STRONGEST_FIRST)
                .toList();
        List<StoredLesson> lessons = found.stream()
                .filter(stored -> !(stored.lesson() instanceof Lesson.FixStrategy))
                .collect(Collectors.toCollection(ArrayList::new));
        Optional<StoredLesson> best = found.stream()
                .filter(stored -> stored.lesson() instanceof Lesson.FixStrategy fix && fix.worked() > 0)
                .max(Comparator.comparing(StoredLesson::standing).thenComparingDouble(stored -> rateOf(fixOf(stored))));
        best.ifPresent(lessons::add);
        Strategy start = best.map(stored -> fixOf(stored).strategy())
                // Leaving data out is a last resort for each query, however often it got past the error.
                .filter(strategy -> strategy != Strategy.SKIP_UNREADABLE)
                .orElse(null);
        return new Advice(List.of(), notes(lessons), tables, start, false);
    }

    private List<Advice.Example> examples(List<String> words) {
        List<Advice.Example> examples = new ArrayList<>();
        Set<String> shapes = new HashSet<>();
        int characters = 0;
        for (StoredLesson stored : similarSolutions(words)) {
            Lesson.Solution solution = (Lesson.Solution) stored.lesson();
            if (examples.size() == MOST_EXAMPLES || !shapes.add(shapeOf(solution.sqlQuery()))) {
                continue;
            }
            Advice.Example example = wording.example(stored, solution).orElse(null);
            int length = example == null
                    ? 0
                    : example.question().length() + example.sql().length();
            if (example != null && characters + length <= (examples.isEmpty() ? LONGEST_LESSON : EXAMPLE_CHARACTERS)) {
                examples.add(example);
                characters += length;
                pointTo(stored);
            }
        }
        examples.sort(Comparator.comparing(example -> !example.verified()));
        return examples;
    }

    private List<StoredLesson> similarSolutions(List<String> words) {
        return Stream.of(Shelf.VOUCHED_SOLUTIONS, Shelf.OBSERVED_SOLUTIONS)
                .flatMap(shelf -> asker.search(shelf, words, SIMILAR, CANDIDATES, this::servesAsExample).stream())
                .sorted(Comparator.comparingDouble((WordIndex.Hit hit) ->
                                hit.score() + (hit.lesson().standing() == Standing.OBSERVED ? 0 : HEAD_START))
                        .reversed())
                .map(WordIndex.Hit::lesson)
                .toList();
    }

    /** A question's own earlier answer would only be copied: not when asked afresh, nor once it may have gone stale. */
    private boolean servesAsExample(WordIndex.Hit hit) {
        Lesson.Solution solution = (Lesson.Solution) hit.lesson().lesson();
        boolean verified = hit.lesson().standing() == Standing.VERIFIED;
        if (!verified && !Basis.stillDefines(solution.reuse().basis(), asker.snapshot())) {
            return false;
        }
        boolean mayBeShownItsOwn =
                hit.lesson().standing() != Standing.OBSERVED && !query.options().fresh();
        return mayBeShownItsOwn
                || !hit.whole()
                || !Meaning.tidy(solution.question()).equalsIgnoreCase(Meaning.tidy(query.question()));
    }

    private List<StoredLesson> failures(List<String> words) {
        return asker.search(Shelf.FAILED_ATTEMPTS, words, NEARLY_THE_SAME, CANDIDATES, hit -> true).stream()
                .map(WordIndex.Hit::lesson)
                .sorted(Comparator.comparing(stored -> stored.standing() == Standing.OBSERVED))
                .limit(2)
                .toList();
    }

    /** One meaning for each term, and none that was merely observed for a term that the glossary defines. */
    private List<StoredLesson> terms(List<String> words) {
        Set<List<String>> seen = new HashSet<>();
        return asker.search(Shelf.TERMS, words, 0, 4 * CANDIDATES, WordIndex.Hit::whole).stream()
                .map(WordIndex.Hit::lesson)
                .sorted(STRONGEST_FIRST.thenComparing(stored -> stored.list() != LessonList.COLUMN_MAPPINGS))
                .filter(stored -> {
                    List<String> term =
                            Objects.requireNonNull(Shelf.placesOf(stored).get(Shelf.TERMS));
                    return seen.add(term) && (stored.standing() != Standing.OBSERVED || !isDefined(term));
                })
                .toList();
    }

    private boolean isDefined(List<String> term) {
        return asker.view().glossary().stream()
                .flatMap(GlossaryEntry::names)
                .anyMatch(name -> Meaning.subjectWords(name).containsAll(term));
    }

    private List<String> notes(List<StoredLesson> lessons) {
        List<String> notes = new ArrayList<>();
        int characters = 0;
        for (StoredLesson lesson : lessons) {
            String note = wording.note(lesson).orElse("");
            boolean isFailure = lesson.list() == LessonList.FAILED_ATTEMPTS;
            int room = notes.isEmpty() ? LONGEST_LESSON : NOTE_CHARACTERS - characters;
            if (!note.isEmpty() && note.length() <= room && !notes.contains(note)) {
                notes.add(note);
                characters += Math.min(note.length(), NOTE_CHARACTERS / 2);
                if (!isFailure) {
                    pointTo(lesson);
                }
            }
        }
        return notes;
    }

    private void pointTo(StoredLesson lesson) {
        lesson.needs().tables().forEach(use -> tables.add(use.table()));
    }

    /** Two queries that differ only in their values teach the same thing. */
    private static String shapeOf(String sql) {
        return Literals.rewrite(sql, text -> "").replaceAll("\\d++", "");
    }

    /** One success in one try is weaker evidence than nine in ten. */
    private static double rateOf(Lesson.FixStrategy fix) {
        return (fix.worked() + 1.0) / (fix.tried() + 2.0);
    }

    private static Lesson.FixStrategy fixOf(StoredLesson stored) {
        return (Lesson.FixStrategy) stored.lesson();
    }
}
