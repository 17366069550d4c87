package dev.plainquery.model.remote;

import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Removes the reasoning that some servers leave in the content, since it holds drafts that the model discarded. */
final class Reasoning {

    /** The opening tag may be part of the server's chat template. A tag right before a quote or % is in a literal. */
    private static final Pattern END = Pattern.compile(
            "(?i)(?:</(?:think|thinking|reasoning)>|\\[/think]|<\\|channel\\|>final<\\|message\\|>)(?!['%])");

    private static final Pattern START =
            Pattern.compile("(?i)\\s*(?:<(?:think|thinking|reasoning)>|\\[think]|<\\|channel\\|>analysis)");

    private Reasoning() {}

    static String strip(@Nullable String content) {
        if (content == null) {
            return "";
        }
        int answerStart =
                END.matcher(content).results().mapToInt(MatchResult::end).max().orElse(0);
        String answer = content.substring(answerStart);
        return START.matcher(answer).lookingAt() ? "" : answer.strip();
    }
}
