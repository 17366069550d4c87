package dev.plainquery.intent.routing;

import dev.plainquery.events.query.Conversation;
import dev.plainquery.intent.evidence.Evidence;
import dev.plainquery.intent.evidence.Vocabulary;
import dev.plainquery.intent.reading.Message;
import dev.plainquery.intent.reading.Word;
import dev.plainquery.intent.reading.WordClass;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads a message as the reply to a question that was asked back. */
final class Clarifying {

    /** Each round of asking back lengthens the question, which must stay within what a user could have sent. */
    private static final int MOST_CHARACTERS = 8000;

    private static final List<String> ORDINALS = List.of("first", "second", "third", "fourth", "fifth", "sixth");
    private static final Pattern PICK =
            Pattern.compile("(?:the |option |number |choice )*(\\w+)(?: one| option)?(?: please)?");
    private static final Pattern YES = Pattern.compile("(?:yes|yep|yeah|yup|sure|correct|exactly)(?: please)?");
    private static final Pattern NO = Pattern.compile("no|nope");
    private static final Pattern LEAD_IN = Pattern.compile(
            "(?i)^(?:(?:sorry|oh|no|yes)[,.!]\\s*)?(?:I meant?|I am asking about|I'm asking about)\\s+");
    private static final Pattern CONTINUATION =
            Pattern.compile("(?i)(?:by|per|for|in|on|of|from|with|without|since|between|over|under|during)\\b");
    private static final Pattern FINAL_PUNCTUATION = Pattern.compile("[?.!]{1,3}$");

    private final Conversation.Clarification asked;
    private final Vocabulary vocabulary;
    private final Examples examples;

    Clarifying(Conversation.Clarification asked, Vocabulary vocabulary, Examples examples) {
        this.asked = asked;
        this.vocabulary = vocabulary;
        this.examples = examples;
    }

    /** The whole question; empty when the message is no reply, and should be routed by itself. */
    Optional<String> completedBy(Message message) {
        String words = Word.join(Word.allIn(message.text()));
        Optional<String> choice = choiceMeant(words);
        if (choice.isPresent()) {
            return choice.map(chosen -> standsAlone(Message.of(chosen)) ? chosen : joinedWith(chosen));
        }
        if (YES.matcher(words).matches() || NO.matcher(words).matches()) {
            // Words that offer choices quote stored values, which must not reach a model as part of the question.
            return Optional.of(
                    asked.choices().isEmpty()
                            ? asked.question() + " (" + asked.askedBack() + " " + message.text() + ")"
                            : asked.question());
        }
        if (message.words().isEmpty() || standsAlone(message) || changesSubject(message)) {
            return Optional.empty();
        }
        return Optional.of(joinedWith(message.withoutCourtesies()))
                .filter(question -> question.length() <= MOST_CHARACTERS);
    }

    private Optional<String> choiceMeant(String words) {
        List<String> choices = asked.choices();
        if (choices.size() == 1 && YES.matcher(words).matches()) {
            return Optional.of(choices.getFirst());
        }
        Matcher pick = PICK.matcher(words);
        String position = pick.matches() ? pick.group(1) : "";
        return IntStream.range(0, choices.size())
                .filter(index -> words.equals(Word.join(Word.allIn(choices.get(index))))
                        || position.equals(String.valueOf(index + 1))
                        || ORDINALS.indexOf(position) == index)
                .mapToObj(choices::get)
                .findFirst();
    }

    /** A question of its own, or the first one said again with more in it. */
    private boolean standsAlone(Message message) {
        Evidence evidence = vocabulary.evidenceIn(message);
        if (message.opensAsQuestion()) {
            return message.contentWords() > 0 && (evidence.tables() > 0 || !message.has(WordClass.POINTING));
        }
        return evidence.tables() > 0
                && message.words().size() > 2
                && !CONTINUATION.matcher(message.joined()).lookingAt()
                && !LEAD_IN.matcher(message.text()).lookingAt()
                && (message.words().getFirst().wordClass() == WordClass.ASKING
                        || message.joined().startsWith("number of ")
                        || repeatsSubject(message)
                        || namesSubjectAndScope(message));
    }

    /** As "orders by month" does. */
    private static boolean namesSubjectAndScope(Message message) {
        return message.words().getFirst().isContent()
                && message.words().stream()
                        .anyMatch(word -> CONTINUATION.matcher(word.text()).matches());
    }

    private boolean repeatsSubject(Message message) {
        Set<String> said = message.words().stream().map(Word::stem).collect(Collectors.toSet());
        return Word.allIn(asked.question()).stream()
                .filter(Word::isContent)
                .findFirst()
                .filter(subject -> said.contains(subject.stem()))
                .isPresent();
    }

    private boolean changesSubject(Message message) {
        Examples.Guess guess = examples.guess(message);
        boolean talk = guess.kind().isTalk()
                && (guess.exact()
                        || message.opensAsQuestion()
                        || !message.pleasantries().isEmpty());
        return ChangeRequests.include(message, true)
                || (talk && vocabulary.evidenceIn(message).known() == 0);
    }

    /** A question that named nothing takes the reply as its subject; any other takes it as a remark. */
    private String joinedWith(String reply) {
        String addition = LEAD_IN.matcher(reply).replaceFirst("");
        String question = FINAL_PUNCTUATION.matcher(asked.question().strip()).replaceFirst("");
        Message original = Message.of(question);
        if (original.contentWords() > 0) {
            return CONTINUATION.matcher(addition).lookingAt()
                    ? question + " " + addition
                    : question + " (" + addition + ")";
        }
        String frame = Word.join(original.words().stream()
                .filter(word -> word.wordClass() != WordClass.PLACEHOLDER && word.wordClass() != WordClass.POINTING)
                .toList());
        boolean saysHow = original.hasQueryWord();
        return saysHow ? frame.replaceFirst(" the$", "") + " " + addition : addition;
    }
}
