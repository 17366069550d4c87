package dev.plainquery.sqlgen.prompts;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.events.query.Conversation;
import dev.plainquery.events.query.Query;
import dev.plainquery.sqlgen.words.Token;
import dev.plainquery.sqlgen.words.Tokens;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Tells the questions that clearly stand alone. Their prompts hold nothing of the conversation, so they cannot inherit
 * a filter. In doubt the model sees the conversation, and is told to judge.
 */
final class FollowUps {
    private static final List<Pattern> CUES = DataFiles.lines(FollowUps.class, "follow-up-cues.txt").stream()
            .map(Pattern::compile)
            .toList();
    private static final int FEWEST_WORDS = 3;

    private FollowUps() {}

    static boolean leansOnConversation(Query query, Catalog catalog) {
        Conversation conversation = query.conversation();
        if (conversation.equals(Conversation.NEW)) {
            return false;
        }
        String question = query.question().toLowerCase(Locale.ROOT);
        List<Token> words = Tokens.of(question);
        if (conversation.awaiting() != null
                || words.size() < FEWEST_WORDS
                || CUES.stream().anyMatch(cue -> cue.matcher(question).find())) {
            return true;
        }
        Set<String> subjects = new HashSet<>();
        for (int index = 0; index < words.size(); index++) {
            // "The customers" may be those of the last answer.
            boolean definite = IntStream.range(Math.max(0, index - 2), index)
                    .anyMatch(before -> words.get(before).folded().equals("the"));
            if (!definite || !wasRead(words.get(index), conversation)) {
                subjects.add(words.get(index).stem());
            }
        }
        return catalog.tables().stream().noneMatch(table -> namesTable(subjects, table));
    }

    private static boolean wasRead(Token word, Conversation conversation) {
        return conversation.previous() != null
                && conversation.previous().tables().stream()
                        .anyMatch(table -> Words.stems(table).contains(word.stem()));
    }

    private static boolean namesTable(Set<String> subjects, Table table) {
        String name = table.name().name().toLowerCase(Locale.ROOT);
        // The first test is cheap, and spares splitting thousands of names.
        return subjects.stream()
                        .anyMatch(subject -> name.startsWith(subject.substring(0, Math.min(3, subject.length()))))
                && subjects.containsAll(Words.stems(table.name().name()));
    }
}
