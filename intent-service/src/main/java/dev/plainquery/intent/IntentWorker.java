package dev.plainquery.intent;

import dev.plainquery.catalog.access.View;
import dev.plainquery.events.IntentClassified;
import dev.plainquery.events.QueryConcluded;
import dev.plainquery.events.QueryEvent;
import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Trail;
import dev.plainquery.events.query.Usage;
import dev.plainquery.intent.reading.Kind;
import dev.plainquery.intent.replies.Said;
import dev.plainquery.intent.replies.SmallTalk;
import dev.plainquery.intent.routing.Judge;
import dev.plainquery.intent.routing.Router;
import dev.plainquery.intent.routing.Routing;
import dev.plainquery.intent.web.GeneralAnswers;
import dev.plainquery.model.Model;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Sends a question on to sqlgen, or ends it with a reply in words. */
final class IntentWorker {

    private final Router router;
    private final Optional<Model> chat;
    private final SmallTalk smallTalk;
    private final Optional<GeneralAnswers> generalAnswers;

    /** @param generalAnswers empty where only questions about the data are answered */
    IntentWorker(Router router, Optional<Model> chat, SmallTalk smallTalk, Optional<GeneralAnswers> generalAnswers) {
        this.router = router;
        this.chat = chat;
        this.smallTalk = smallTalk;
        this.generalAnswers = generalAnswers;
    }

    QueryEvent handle(Query query, View view, Supplier<Set<String>> storedValues, Consumer<String> progress) {
        progress.accept("Reading your message");
        Routing routing = router.route(query.question(), query.conversation(), view, storedValues);
        Kind kind = routing.kind();
        Usage usage = Usage.NONE;
        if (!routing.clear() && chat.isPresent()) {
            progress.accept("Asking the model what kind of message this is");
            Judge.Verdict verdict = Judge.ask(chat.get(), query, view.catalog());
            kind = verdict.intent().map(routing::judgedAs).orElse(kind);
            usage = verdict.usage();
        }
        Trail trail = Trail.start(kind.intent()).plusUsage(usage);
        if (kind.wantsData()) {
            return new IntentClassified(query.asking(routing.question()), trail);
        }
        Said said = kind == Kind.KNOWLEDGE
                ? generalAnswers
                        .map(answers -> answers.answer(query, progress))
                        .orElseGet(() -> smallTalk.decline(query, view))
                : smallTalk.replyTo(kind, query, view);
        return QueryConcluded.replied(query, trail.plusUsage(said.usage()), said.reply());
    }
}
