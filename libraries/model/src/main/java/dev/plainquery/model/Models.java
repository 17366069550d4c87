package dev.plainquery.model;

import dev.plainquery.model.remote.RemoteModel;
import io.quarkus.runtime.Startup;
import io.quarkus.runtime.configuration.ConfigurationException;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.net.URI;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The models that are set. They are made at start-up, so that a mistake in their settings shows at once. */
@Startup
@Singleton
public final class Models {

    private final @Nullable Model sql;
    private final @Nullable Model chat;

    @Inject
    public Models(ModelSettings settings) {
        if (settings.url().isEmpty() && settings.name().isEmpty()) {
            sql = null;
            chat = null;
            return;
        }
        URI url = settings.url()
                .filter(given -> given.getHost() != null && given.toString().matches("https?://.*"))
                .orElseThrow(() -> new ConfigurationException(
                        "Set PLAINQUERY_MODEL_URL to the model server's base URL, such as http://localhost:11434/v1."));
        String name = settings.name()
                .orElseThrow(
                        () -> new ConfigurationException("Set PLAINQUERY_MODEL_NAME to the model that writes SQL."));
        String chatName = settings.chatName().orElse(name);
        sql = new RemoteModel(url, name, settings);
        chat = chatName.equals(name) ? sql : new RemoteModel(url, chatName, settings);
    }

    public Models(@Nullable Model sql, @Nullable Model chat) {
        this.sql = sql;
        this.chat = chat;
    }

    public Optional<Model> sql() {
        return Optional.ofNullable(sql);
    }

    public Optional<Model> chat() {
        return Optional.ofNullable(chat);
    }
}
