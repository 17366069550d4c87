package dev.plainquery.intent;

import dev.plainquery.intent.replies.SmallTalk;
import dev.plainquery.intent.replies.Suggestions;
import dev.plainquery.intent.routing.Router;
import dev.plainquery.intent.web.GeneralAnswers;
import dev.plainquery.intent.web.WebSearch;
import dev.plainquery.intent.web.WebSearchSettings;
import dev.plainquery.model.Model;
import dev.plainquery.model.Models;
import dev.plainquery.runtime.http.ServiceClient;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Puts the worker together as the settings ask. */
@Singleton
final class IntentBeans {

    @Produces
    @Singleton
    IntentWorker worker(
            Models models,
            ServiceClient services,
            IntentSettings settings,
            WebSearchSettings searchSettings,
            @ConfigProperty(name = "quarkus.application.version") String version) {
        Optional<Model> talker = models.chat().filter(model -> !settings.dataOnly());
        Optional<GeneralAnswers> generalAnswers = settings.dataOnly()
                ? Optional.empty()
                : Optional.of(new GeneralAnswers(WebSearch.of(searchSettings, version), talker));
        SmallTalk smallTalk = new SmallTalk(talker, new Suggestions(services)::forCallerOf);
        return new IntentWorker(new Router(), models.chat(), smallTalk, generalAnswers);
    }
}
