package dev.plainquery.sqlgen.writing;

import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.events.QueryPaused;
import dev.plainquery.events.query.Checkpoint;
import dev.plainquery.model.Template;
import dev.plainquery.sqlgen.prompts.Job;
import dev.plainquery.sqlgen.research.Findings;
import dev.plainquery.sqlgen.research.ViewIndexes;
import dev.plainquery.sqlgen.schema.Spelling;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Shows a person how a question was read and what research found, before any SQL is written. */
final class PlanCheckpoint {
    private static final Template PLAN = Template.named(PlanCheckpoint.class, "plan.txt");
    private static final int MOST_SHOWN = 6;

    private PlanCheckpoint() {}

    /** @param rulesReading the rule planner's account, where it understood every word */
    static QueryPaused pause(Job job, Optional<String> rulesReading) {
        ViewIndexes indexes = job.library().indexes();
        Spelling spelling = indexes.spelling();
        Findings findings = job.library().research(job.focus());
        List<TableName> tables = findings.needed().stream().map(Table::name).toList();
        String message = PLAN.fill(Map.of(
                "reading", rulesReading.orElseGet(() -> byColumns(job, tables)),
                "tables", listed(tables.stream().map(spelling::table)),
                "values",
                        listed(findings.values().stream()
                                .limit(MOST_SHOWN)
                                .map(match -> "\"" + match.phrase() + "\" as "
                                        + spelling.column(match.table(), match.column()) + " = "
                                        + spelling.grammar().textLiteral(match.value()))),
                "joins", listed(findings.joins().stream().map(spelling::condition)),
                "terms", listed(findings.terms().stream().map(term -> term.term() + " (" + term.meaning() + ")"))));
        return new QueryPaused(
                job.query(), job.trail().withOffer(job.offerOf(tables, 0)), Checkpoint.PLAN, message, null);
    }

    private static String byColumns(Job job, List<TableName> tables) {
        ViewIndexes indexes = job.library().indexes();
        String columns = listed(indexes.columnsLike(job.query().question(), MOST_SHOWN * 2).stream()
                .filter(hit -> tables.contains(hit.table()))
                .limit(MOST_SHOWN)
                .map(hit -> indexes.spelling().column(hit.table(), hit.column())));
        return (job.isFollowUp() ? "A follow-up to the last question." : "A question that stands alone.")
                + " Columns that match its words: " + columns;
    }

    private static String listed(Stream<String> items) {
        String text = items.collect(Collectors.joining("; "));
        return text.isEmpty() ? "none" : text;
    }
}
