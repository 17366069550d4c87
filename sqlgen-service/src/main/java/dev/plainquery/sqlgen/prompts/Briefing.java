package dev.plainquery.sqlgen.prompts;

import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.catalog.ConnectionSettings.Sharing;
import dev.plainquery.catalog.GlossaryEntry;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.events.query.Conversation;
import dev.plainquery.events.query.Query;
import dev.plainquery.model.Template;
import dev.plainquery.sqlgen.lessons.Advice;
import dev.plainquery.sqlgen.research.Findings;
import dev.plainquery.sqlgen.schema.Spelling;
import dev.plainquery.sqlgen.values.ValueMatch;
import dev.plainquery.store.lessons.Literals;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Words one job's prompts. What is the same for every question comes first, so that providers' prefix caches hit. */
final class Briefing {
    static final Phrases PHRASES = new Phrases(Briefing.class, "phrases.txt");
    private static final Template SYSTEM = Template.named(Briefing.class, "system.txt");
    private static final Template USER = Template.named(Briefing.class, "user.txt");
    private static final int MOST_VALUES = 12;
    private static final int VALUES_PER_PHRASE = 4;
    private static final int LONGEST_VALUE = 120;

    private final Job job;
    private final Spelling spelling;

    Briefing(Job job) {
        this.job = job;
        this.spelling = job.library().indexes().spelling();
    }

    String system(String schema) {
        return SYSTEM.fill(Map.of(
                "dialect",
                job.dialect().displayName(),
                "coaching",
                job.dialect().coaching().writing(),
                "calendar",
                calendar(),
                "schema",
                schema));
    }

    String user(Findings findings, Predicate<TableName> offered, Advice advice, String task) {
        Query query = job.query();
        String context = section(
                        "examples",
                        advice.examples().stream()
                                .map(example -> PHRASES.fill("example", Map.of("question", example.question())) + "\n"
                                        + example.sql()))
                + section("notes", advice.notes().stream())
                + section("terms", findings.terms().stream().map(Briefing::term))
                + section("joins", joins(findings, offered))
                + section("values", values(findings, offered))
                + section("conversation", job.isFollowUp() ? conversation(query.conversation()) : Stream.of())
                + section("instructions", Stream.ofNullable(query.options().instructions()))
                + section("shown", shown())
                + section("guidance", job.trail().guidance().stream());
        return USER.fill(Map.of(
                "context",
                context,
                "today",
                job.today().getDayOfWeek().getDisplayName(TextStyle.FULL, Locale.ENGLISH) + " " + job.today(),
                "zone",
                job.settings().timeZone().getId(),
                "question",
                query.question().isBlank()
                        ? PHRASES.get("no question")
                        : PHRASES.fill("question", Map.of("question", query.question())),
                "task",
                task));
    }

    /** The query that a person's guidance is about. Its literals may have come from stored values. */
    private Stream<String> shown() {
        return Stream.ofNullable(job.trail().approvals().sql())
                .filter(sql -> !job.trail().guidance().isEmpty())
                .map(sql -> job.library().indexes().sharesValues() ? sql : Literals.blankBeyond(sql, job.words()));
    }

    private String calendar() {
        ConnectionSettings settings = job.settings();
        List<String> facts = new ArrayList<>();
        facts.add(PHRASES.fill(
                "week", Map.of("day", settings.firstDayOfWeek().getDisplayName(TextStyle.FULL, Locale.ENGLISH))));
        if (settings.fiscalYearStartMonth() != 1) {
            facts.add(PHRASES.fill(
                    "fiscal year",
                    Map.of(
                            "month",
                            Month.of(settings.fiscalYearStartMonth()).getDisplayName(TextStyle.FULL, Locale.ENGLISH))));
        }
        if (settings.currency() != null) {
            facts.add(PHRASES.fill("currency", Map.of("currency", settings.currency())));
        }
        return String.join(" ", facts);
    }

    /** The schema shows each key already; a path is spelt out only where it runs through tables that nothing names. */
    private Stream<String> joins(Findings findings, Predicate<TableName> offered) {
        return findings.joins().stream()
                .filter(join -> findings.bridged() && offered.test(join.from()) && offered.test(join.to()))
                .map(spelling::condition);
    }

    private Stream<String> values(Findings findings, Predicate<TableName> offered) {
        if (!job.library().indexes().sharesValues()) {
            return Stream.of();
        }
        Set<TableName> needed = findings.needed().stream().map(Table::name).collect(Collectors.toSet());
        return findings.values().stream()
                .filter(match -> offered.test(match.table()) && match.value().length() <= LONGEST_VALUE)
                .sorted(Comparator.comparingDouble((ValueMatch match) -> -match.score())
                        .thenComparing(match -> !needed.contains(match.table())))
                .collect(Collectors.groupingBy(ValueMatch::phrase, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(matches -> matches.stream()
                        .filter(match -> !isOutdone(match, matches))
                        .limit(VALUES_PER_PHRASE))
                .limit(MOST_VALUES)
                .map(match -> PHRASES.fill(
                        "value",
                        Map.of(
                                "phrase", match.phrase(),
                                "column", spelling.column(match.table(), match.column()),
                                "value", spelling.grammar().textLiteral(match.value()))));
    }

    /** A model that is shown longer values beside the very one that was asked for filters on them all. */
    private static boolean isOutdone(ValueMatch match, List<ValueMatch> rivals) {
        return match.closeness() != ValueMatch.Closeness.EXACT
                && rivals.stream()
                        .anyMatch(rival -> rival.closeness() == ValueMatch.Closeness.EXACT
                                && rival.table().equals(match.table())
                                && rival.column().equals(match.column()));
    }

    /** An earlier answer quotes its rows, so the model reads it only where the connection shares rows. */
    private Stream<String> conversation(Conversation conversation) {
        List<String> lines = new ArrayList<>();
        for (Conversation.Exchange exchange : conversation.recent()) {
            lines.add(PHRASES.fill("exchange", Map.of("question", exchange.question())));
            if (job.settings().shareWithModel() == Sharing.ROWS) {
                lines.add(PHRASES.fill("reply", Map.of("reply", exchange.reply())));
            }
        }
        if (conversation.awaiting() != null && job.settings().shareWithModel() == Sharing.SAMPLES) {
            lines.add(PHRASES.fill(
                    "reply", Map.of("reply", conversation.awaiting().askedBack())));
        }
        if (conversation.previous() != null) {
            lines.add(PHRASES.fill(
                    "previous", Map.of("sql", conversation.previous().sql())));
        }
        return lines.stream();
    }

    private static String term(GlossaryEntry entry) {
        return PHRASES.fill(
                entry.sql() == null ? "term" : "term with sql",
                Map.of(
                        "names", entry.names().collect(Collectors.joining(" / ")),
                        "meaning", entry.meaning(),
                        "table", entry.table() == null ? "" : " (" + entry.table() + ")",
                        "sql", Objects.toString(entry.sql(), "")));
    }

    private static String section(String heading, Stream<String> lines) {
        String body = lines.filter(line -> !line.isBlank()).collect(Collectors.joining("\n"));
        return body.isEmpty() ? "" : PHRASES.get(heading) + "\n" + body + "\n\n";
    }
}
