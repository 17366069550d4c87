package dev.plainquery.model.remote;

import dev.langchain4j.model.openai.OpenAiChatRequestParameters;
import dev.plainquery.model.ModelSettings;
import dev.plainquery.model.Prompt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The request parameters that one model takes, learned from what it refuses. */
final class Parameters {

    private final ModelSettings settings;
    private final Set<String> refused = ConcurrentHashMap.newKeySet();
    private volatile boolean reasons;

    Parameters(ModelSettings settings) {
        this.settings = settings;
    }

    /** Ollama ignores {@code max_completion_tokens}, so that is sent only once {@code max_tokens} is refused. */
    OpenAiChatRequestParameters of(Prompt prompt) {
        var parameters = OpenAiChatRequestParameters.builder();
        int cap = prompt.mostOutputTokens() + reasoningTokens();
        if (!refused.contains("max_tokens")) {
            parameters.maxOutputTokens(cap);
        } else if (!refused.contains("max_completion_tokens")) {
            parameters.maxCompletionTokens(cap);
        }
        if (!refused.contains("temperature")) {
            parameters.temperature(prompt.temperature());
        }
        if (!refused.contains("reasoning_effort")) {
            settings.reasoningEffort().ifPresent(parameters::reasoningEffort);
        }
        return parameters.build();
    }

    /** Whether the refusal names a parameter that was sent, which later requests then leave out. */
    boolean dropRefused(OpenAiChatRequestParameters sent, Refusal refusal) {
        return drop("max_tokens", sent.maxOutputTokens(), refusal)
                || drop("max_completion_tokens", sent.maxCompletionTokens(), refusal)
                || drop("temperature", sent.temperature(), refusal)
                || drop("reasoning_effort", sent.reasoningEffort(), refusal);
    }

    /** Reasoning counts against the output cap. */
    void leaveRoomForReasoning() {
        reasons = true;
    }

    int reasoningTokens() {
        return reasons ? settings.reasoningTokens() : 0;
    }

    private boolean drop(String name, @Nullable Object sentValue, Refusal refusal) {
        boolean blamed = sentValue != null && refusal.rejects(name);
        if (blamed) {
            refused.add(name);
        }
        return blamed;
    }
}
