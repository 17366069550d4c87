package dev.plainquery.sqlgen.embeddings;

import io.quarkus.runtime.Startup;
import jakarta.enterprise.inject.Disposes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.net.URI;
import java.nio.file.Path;
import org.jboss.logging.Logger;

/** Chooses where embeddings come from, and says so at start-up. No model is loaded until a large schema needs it. */
@Singleton
final class EmbeddingSetup {
    private static final Logger LOG = Logger.getLogger(EmbeddingSetup.class);

    @Produces
    @Singleton
    @Startup
    Embeddings embeddings(EmbeddingSettings settings) {
        if (!settings.enabled()) {
            LOG.info("Column search uses words alone: embeddings are switched off.");
            return Embeddings.none();
        }
        if (settings.url().isPresent()) {
            URI url = settings.url().get();
            LOG.infof("Column search on large schemas uses words, and %s at %s.", settings.name(), url.getHost());
            return new Embeddings(() -> new RemoteEmbedder(url, settings.name(), settings.key()));
        }
        if (settings.folder().isPresent()) {
            Path folder = settings.folder().get();
            LOG.infof("Column search on large schemas uses words, and the model in %s.", folder);
            return new Embeddings(() -> LocalEmbedder.in(folder));
        }
        HubModel model = HubModel.miniLm(settings.hub(), settings.cache());
        LOG.info(
                model.isFetched()
                        ? "Column search on large schemas uses words, and MiniLM."
                        : "Column search uses words alone, until a large schema has MiniLM (23 MB) fetched from "
                                + settings.hub().getHost() + ".");
        return new Embeddings(() -> LocalEmbedder.in(model.fetch()));
    }

    void close(@Disposes Embeddings embeddings) {
        embeddings.close();
    }
}
