package dev.plainquery.intent.web;

import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Conversation;
import dev.plainquery.events.query.Intent;
import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Reply;
import dev.plainquery.intent.replies.Said;
import dev.plainquery.model.Completion;
import dev.plainquery.model.Model;
import dev.plainquery.model.Prompt;
import dev.plainquery.model.Template;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Answers a question about the world: from the web when search is on, else from what the model knows. */
public final class GeneralAnswers {

    private static final Template SUMMARISE = Template.named(GeneralAnswers.class, "summarise.txt");
    private static final Template RESULTS = Template.named(GeneralAnswers.class, "summarise-results.txt");
    private static final Template RECALL = Template.named(GeneralAnswers.class, "recall.txt");
    private static final Template QUESTION = Template.named(GeneralAnswers.class, "recall-question.txt");
    private static final int MOST_OUTPUT_TOKENS = 400;

    private final Optional<WebSearch> search;
    private final Optional<Model> chat;

    public GeneralAnswers(Optional<WebSearch> search, Optional<Model> chat) {
        this.search = search;
        this.chat = chat;
    }

    public Said answer(Query query, Consumer<String> progress) {
        if (search.isEmpty()) {
            return recalled(query, "Web search is off.", progress)
                    .orElseGet(() -> Said.freely("That looks like a general question, not one about your data, and web"
                            + " search is off. To turn it on, an administrator sets PLAINQUERY_WEB_SEARCH_PROVIDER to"
                            + " duckduckgo, wikipedia, searxng or tavily."));
        }
        progress.accept("Searching the web");
        List<Page> pages;
        try {
            pages = search.get().pagesOn(query.question());
        } catch (FailureException failed) {
            return recalled(query, failed.failure().message(), progress).orElseThrow(() -> failed);
        }
        if (pages.isEmpty()) {
            String nothing = "The web search found nothing on that.";
            return recalled(query, nothing, progress).orElseGet(() -> Said.freely(nothing));
        }
        progress.accept("Reading the search results");
        return summary(query, pages);
    }

    /** The sources are the provider's own list, so that no page can talk the model into citing another. */
    private Said summary(Query query, List<Page> pages) {
        String results = RESULTS.fill(Map.of("results", Json.write(pages), "question", query.question()));
        Optional<Said> written =
                Said.byModel(chat, new Prompt(SUMMARISE.fill(Map.of()), results, 0, MOST_OUTPUT_TOKENS), query);
        Said said = written.orElseGet(
                () -> Said.freely("From the web: " + pages.getFirst().text()));
        List<Reply.Source> sources = pages.stream()
                .map(page -> new Reply.Source(page.title(), page.url()))
                .toList();
        return new Said(new Reply(said.reply().text(), List.of(), sources), said.usage());
    }

    /** Empty with no model. A model that is set and fails is the question's failure. */
    private Optional<Said> recalled(Query query, String whyNotFromWeb, Consumer<String> progress) {
        List<String> earlier = query.conversation().recent().stream()
                .filter(exchange -> exchange.intent() == Intent.GENERAL_KNOWLEDGE)
                .map(Conversation.Exchange::question)
                .toList();
        String question = QUESTION.fill(Map.of("earlier", Json.write(earlier), "question", query.question()));
        return chat.map(model -> {
            progress.accept("Answering from the model's own knowledge");
            Completion answer = model.complete(
                    new Prompt(RECALL.fill(Map.of()), question, 0, MOST_OUTPUT_TOKENS), query.deadline());
            if (answer.text().isEmpty()) {
                throw new FailureException(ErrorCode.MODEL_UNAVAILABLE, "The model gave an empty reply.", "Ask again.");
            }
            return new Said(
                    Reply.of(answer.text() + (answer.cutOff() ? "…" : "") + "\n\n" + whyNotFromWeb
                            + " This answer is from the model's own knowledge, and may be wrong or out of date."),
                    answer.usage());
        });
    }
}
