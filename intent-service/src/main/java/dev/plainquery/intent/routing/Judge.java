package dev.plainquery.intent.routing;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Conversation;
import dev.plainquery.events.query.Intent;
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
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jboss.logging.Logger;

/** Asks the chat model what an unclear message is. */
public final class Judge {

    private static final Logger LOG = Logger.getLogger(Judge.class);
    private static final Template RULES = Template.named(Judge.class, "judge.txt");
    private static final Template MESSAGE = Template.named(Judge.class, "judge-message.txt");
    private static final Pattern LABEL =
            Pattern.compile("(?i)sql[_ ]query|casual[_ ]chat|general[_ ]knowledge|sarcastic[_ ]response|ambiguous");
    private static final int MOST_TABLES = 60;
    private static final int MOST_OUTPUT_TOKENS = 40;

    /** The router has an answer of its own, and the rest of the deadline belongs to writing SQL. */
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(20);

    /** @param intent empty when the model failed, or did not name exactly one */
    public record Verdict(Optional<Intent> intent, Usage usage) {}

    private Judge() {}

    public static Verdict ask(Model model, Query query, Catalog catalog) {
        List<String> tables = catalog.tables().stream()
                .limit(MOST_TABLES)
                .map(table -> catalog.label(table.name()))
                .toList();
        // Earlier replies are left out, since they quote rows.
        List<String> earlier = query.conversation().recent().stream()
                .map(Conversation.Exchange::question)
                .toList();
        Prompt prompt = new Prompt(
                RULES.fill(Map.of("tables", Json.write(tables))),
                MESSAGE.fill(Map.of("earlier", Json.write(earlier), "message", Json.write(query.question()))),
                0,
                MOST_OUTPUT_TOKENS);
        try {
            Completion reply = model.complete(
                    prompt,
                    Collections.min(List.of(query.deadline(), Instant.now().plus(LONGEST_WAIT))));
            return new Verdict(onlyIntentIn(reply.text()), reply.usage());
        } catch (FailureException unavailable) {
            LOG.warnf("Query %s was routed without the chat model, which did not answer", query.id());
            return new Verdict(Optional.empty(), Usage.NONE);
        }
    }

    private static Optional<Intent> onlyIntentIn(String reply) {
        List<Intent> named = LABEL.matcher(reply)
                .results()
                .map(label ->
                        Intent.valueOf(label.group().toUpperCase(Locale.ROOT).replace(' ', '_')))
                .distinct()
                .toList();
        return named.size() == 1 ? Optional.of(named.getFirst()) : Optional.empty();
    }
}
