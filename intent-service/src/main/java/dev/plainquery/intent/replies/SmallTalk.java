package dev.plainquery.intent.replies;

import dev.plainquery.catalog.GlossaryEntry;
import dev.plainquery.catalog.access.View;
import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Reply;
import dev.plainquery.events.query.Usage;
import dev.plainquery.intent.reading.Kind;
import dev.plainquery.intent.reading.Message;
import dev.plainquery.intent.reading.Sections;
import dev.plainquery.intent.routing.Definitions;
import dev.plainquery.model.Model;
import dev.plainquery.model.Prompt;
import dev.plainquery.model.Template;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The replies to messages that ask for no rows. Only free small talk goes to the model, so wit cannot turn rude. */
public final class SmallTalk {

    private static final Map<String, List<String>> REPLIES = Sections.read(SmallTalk.class, "replies.txt");
    private static final Template CHAT = Template.named(SmallTalk.class, "chat.txt");
    private static final Set<Kind> OFFERING_QUESTIONS =
            EnumSet.of(Kind.GREETING, Kind.IDENTITY, Kind.HELP, Kind.OVERVIEW, Kind.NONSENSE);
    private static final int MOST_OUTPUT_TOKENS = 150;

    private final Optional<Model> chat;
    private final Function<Query, List<String>> suggestions;

    /** @param suggestions questions that are known to work for a query's caller and connection */
    public SmallTalk(Optional<Model> chat, Function<Query, List<String>> suggestions) {
        this.chat = chat;
        this.suggestions = suggestions;
    }

    public Said replyTo(Kind kind, Query query, View view) {
        if (kind == Kind.DEFINITION) {
            GlossaryEntry entry = Definitions.entryAskedFor(Message.of(query.question()), view.glossary())
                    .orElseThrow();
            return Said.freely("The glossary defines \"" + entry.term() + "\" as: " + entry.meaning());
        }
        if (kind == Kind.OVERVIEW && view.catalog().tables().isEmpty()) {
            return Said.freely(written("no_tables", query, view));
        }
        String text = written(kind.name().toLowerCase(Locale.ROOT), query, view);
        if (kind == Kind.CHATTER) {
            String role = CHAT.fill(Map.of("subjects", new Subjects(view.catalog()).inBrief()));
            return Said.byModel(chat, new Prompt(role, query.question(), 0, MOST_OUTPUT_TOKENS), query)
                    .orElse(Said.freely(text));
        }
        List<String> choices = OFFERING_QUESTIONS.contains(kind) ? suggestions.apply(query) : List.of();
        return new Said(new Reply(text, choices, List.of()), Usage.NONE);
    }

    /** For a general question, where only questions about the data are answered. */
    public Said decline(Query query, View view) {
        return new Said(new Reply(written("data_only", query, view), suggestions.apply(query), List.of()), Usage.NONE);
    }

    private static String written(String section, Query query, View view) {
        List<String> variants = Objects.requireNonNull(REPLIES.get(section), section);
        Subjects subjects = new Subjects(view.catalog());
        return new Template(variants.get(Math.floorMod(query.question().hashCode(), variants.size())))
                .fill(Map.of(
                        "connection", query.connection().name(),
                        "subjects", subjects.inBrief(),
                        "count", subjects.count(),
                        "tables", subjects.listed()));
    }
}
