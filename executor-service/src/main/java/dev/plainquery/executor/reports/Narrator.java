package dev.plainquery.executor.reports;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Usage;
import dev.plainquery.model.Completion;
import dev.plainquery.model.Model;
import dev.plainquery.model.Prompt;
import dev.plainquery.model.Template;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** Has the chat model word an answer, and keeps the computed words when the model's cannot be trusted. */
final class Narrator {
    private static final Template SYSTEM = Template.named(Narrator.class, "narration-system.txt");
    private static final Template USER = Template.named(Narrator.class, "narration-user.txt");
    private static final int MOST_ROWS = 30;
    private static final int MOST_COLUMNS = 12;
    private static final int MOST_OUTPUT_TOKENS = 250;
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(20);
    private static final Logger LOG = Logger.getLogger(Narrator.class);

    private final Model model;

    record Narration(String text, Usage usage) {}

    Narrator(Model model) {
        this.model = model;
    }

    Narration narrate(Query query, Findings findings, String computed) {
        List<List<JsonNode>> shown =
                findings.rows().subList(0, Math.min(findings.rows().size(), MOST_ROWS));
        String material = USER.fill(Map.of(
                "question", query.question(),
                "computed", computed,
                "shown", shown.size(),
                "count", findings.rows().size(),
                "rows", table(findings.layout(), shown)));
        Instant deadline =
                Collections.min(List.of(query.deadline(), Instant.now().plus(LONGEST_WAIT)));
        try {
            Completion completion =
                    model.complete(new Prompt(SYSTEM.fill(Map.of()), material, 0, MOST_OUTPUT_TOKENS), deadline);
            boolean trusted = completion.isWhole() && new SupportedNumbers(material).support(completion.text());
            String caution = findings.isWhole()
                    ? ""
                    : " This covers only the " + Wording.counted(findings.rows().size(), "row") + " shown.";
            return new Narration(trusted ? completion.text().strip() + caution : computed, completion.usage());
        } catch (FailureException unavailable) {
            LOG.warnf(
                    "Narration failed, so the computed words stand: %s",
                    unavailable.failure().code());
            return new Narration(computed, Usage.NONE);
        }
    }

    private static String table(Layout layout, List<List<JsonNode>> rows) {
        List<Field> fields = layout.fields().stream().limit(MOST_COLUMNS).toList();
        String heading =
                fields.stream().map(field -> Wording.line(field.name())).collect(Collectors.joining(" | "));
        Stream<String> lines = rows.stream()
                .map(row ->
                        fields.stream().map(field -> Wording.value(field, row)).collect(Collectors.joining(" | ")));
        return Stream.concat(Stream.of(heading), lines).collect(Collectors.joining("\n"));
    }
}
