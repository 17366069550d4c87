package dev.plainquery.intent.routing;

import dev.plainquery.catalog.access.View;
import dev.plainquery.events.query.Conversation;
import dev.plainquery.events.query.Intent;
import dev.plainquery.intent.evidence.Evidence;
import dev.plainquery.intent.evidence.Vocabulary;
import dev.plainquery.intent.reading.Kind;
import dev.plainquery.intent.reading.Message;
import dev.plainquery.intent.reading.WordClass;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Weighs one message. Doubt favours the data: a general question sent to SQL is declined, while a private one sent to
 * the web has leaked.
 */
final class Decision {

    private static final double SURE = 0.8;
    private static final double LIKELY = 0.5;
    private static final Pattern EMOJI = Pattern.compile("\\p{So}");

    private final Message message;
    private final View view;
    private final Vocabulary vocabulary;
    private final Supplier<Set<String>> storedValues;
    private final Examples.Guess guess;
    private final Evidence evidence;
    private final boolean followsAnswer;
    private final boolean followsKnowledge;

    Decision(
            Message message,
            Examples.Guess guess,
            Conversation conversation,
            View view,
            Vocabulary vocabulary,
            Supplier<Set<String>> storedValues) {
        this.message = message;
        this.view = view;
        this.vocabulary = vocabulary;
        this.storedValues = storedValues;
        this.guess = guess;
        this.evidence = vocabulary.evidenceIn(message);
        this.followsKnowledge = conversation.recent().reversed().stream()
                .map(Conversation.Exchange::intent)
                .filter(intent -> intent != Intent.CASUAL_CHAT && intent != Intent.SARCASTIC_RESPONSE)
                .findFirst()
                .equals(Optional.of(Intent.GENERAL_KNOWLEDGE));
        this.followsAnswer = conversation.previous() != null && !followsKnowledge;
    }

    Routing routing() {
        if (message.words().isEmpty()) {
            return clearly(message.mainPleasantry()
                    .orElse(EMOJI.matcher(message.text()).find() ? Kind.ACKNOWLEDGEMENT : Kind.NONSENSE));
        }
        if (ChangeRequests.include(message, followsAnswer)) {
            return clearly(Kind.CHANGE_REQUEST);
        }
        if (Definitions.entryAskedFor(message, view.glossary()).isPresent()) {
            return clearly(Kind.DEFINITION);
        }
        if (isPlainlyTalk()) {
            return clearly(guess.kind());
        }
        if (continuesGeneralQuestion()) {
            return general();
        }
        if (evidence.pointsToData() || queriesSomethingKnown() || (followsAnswer && leansOnEarlierMessage())) {
            return clearly(Kind.DATA);
        }
        if (message.isForeign()) {
            return new Routing(followsAnswer ? Kind.DATA : Kind.VAGUE, message.text(), false, false);
        }
        if (message.isGibberish() && evidence.known() == 0) {
            return clearly(Kind.NONSENSE);
        }
        return byWording();
    }

    /** A large catalog holds most everyday words, so some evidence is there by chance. */
    private boolean isPlainlyTalk() {
        if (!guess.kind().isTalk() || message.isForeign()) {
            return false;
        }
        if (guess.exact()) {
            // A restaurant's "How many tables are there?" is about the data.
            return evidence.tables() == 0
                    || (guess.kind() != Kind.OVERVIEW && message.words().size() > 2);
        }
        boolean mayAskForData = evidence.known() > 0
                && (message.hasQueryWord()
                        || evidence.tables() > 0
                        || evidence.unknown() == 0
                        || (message.has(WordClass.POINTING) && !message.has(WordClass.ASSISTANT)));
        return guess.confidence() >= SURE && soundsLikeTalk() && !mayAskForData && !requestsBusinessMatter();
    }

    /** "Can you tell me the revenue?" is addressed to the assistant, and is no small talk. */
    private boolean requestsBusinessMatter() {
        return message.has(WordClass.BUSINESS) && mayBeRequest();
    }

    /** The examples are too few for wording alone to keep a question from the data. */
    private boolean soundsLikeTalk() {
        return Stream.of(
                                WordClass.ASSISTANT,
                                WordClass.CATALOG,
                                WordClass.FRIENDLY,
                                WordClass.INSULT,
                                WordClass.SLANG,
                                WordClass.WHIMSY)
                        .anyMatch(message::has)
                || (!message.pleasantries().isEmpty() && !mayBeRequest());
    }

    private boolean mayBeRequest() {
        return message.opensAsQuestion() || message.hasQueryWord();
    }

    private boolean queriesSomethingKnown() {
        return evidence.columns() + evidence.values() > 0
                && (message.has(WordClass.ASKING)
                        || message.words().stream()
                                .anyMatch(word -> word.wordClass() == WordClass.GENERIC && word.isPlural()));
    }

    private boolean continuesGeneralQuestion() {
        return followsKnowledge
                && evidence.tables() + evidence.columns() == 0
                && !message.hasQueryWord()
                && !message.has(WordClass.PLACEHOLDER)
                && (message.has(WordClass.POINTING) || guess.kind() == Kind.VAGUE);
    }

    private boolean leansOnEarlierMessage() {
        return guess.kind().wantsData()
                || (evidence.known() > 0 && message.has(WordClass.POINTING))
                || (guess.kind() == Kind.KNOWLEDGE
                        ? message.has(WordClass.POINTING)
                                || !(message.opensAsQuestion() || message.has(WordClass.WORLD))
                        : !soundsLikeTalk() || (message.has(WordClass.POINTING) && message.opensAsQuestion()));
    }

    private Routing byWording() {
        if (guess.kind() == Kind.KNOWLEDGE || asksMeaning()) {
            return general();
        }
        if (guess.kind().wantsData()) {
            if (message.contentWords() > 0 && isAboutBusiness()) {
                return clearly(Kind.DATA);
            }
            Kind kind = evidence.known() > 0 ? Kind.DATA : guess.kind();
            return guess.confidence() >= SURE ? clearly(kind) : unclear(kind);
        }
        if (requestsBusinessMatter()) {
            return unclear(Kind.DATA);
        }
        if (soundsLikeTalk()) {
            return unclear(evidence.columns() > 0 && message.has(WordClass.ASKING) ? Kind.VAGUE : guess.kind());
        }
        if (message.opensAsQuestion() && isAboutBusiness() && message.contentWords() > 0) {
            return unclear(Kind.DATA);
        }
        boolean mayAskForData = mayBeRequest() || message.has(WordClass.BUSINESS) || evidence.columns() > 0;
        return unclear(guess.confidence() < (mayAskForData ? SURE : LIKELY) ? Kind.VAGUE : guess.kind());
    }

    private Routing general() {
        if (isAboutBusiness()) {
            return clearly(Kind.DATA);
        }
        Evidence whole = vocabulary.evidenceIn(message, storedValues.get());
        if (whole.namesValue() || (whole.pointsToData() && !followsKnowledge)) {
            return clearly(Kind.DATA);
        }
        if (whole.columns() > 0) {
            return new Routing(Kind.DATA, message.text(), false, true);
        }
        if (guess.confidence() < LIKELY && !asksMeaning() && !followsKnowledge) {
            return new Routing(followsAnswer ? Kind.DATA : Kind.VAGUE, message.text(), false, true);
        }
        boolean clear =
                guess.confidence() >= SURE && (message.has(WordClass.WORLD) || (whole.known() == 0 && !followsAnswer));
        return new Routing(followsAnswer && !clear ? Kind.DATA : Kind.KNOWLEDGE, message.text(), clear, true);
    }

    private boolean asksMeaning() {
        return message.contentWords() > 0 && Definitions.termAskedFor(message).isPresent();
    }

    private boolean isAboutBusiness() {
        return message.isAboutSender() || (message.has(WordClass.BUSINESS) && !guess.exact() && !asksMeaning());
    }

    private Routing clearly(Kind kind) {
        return Routing.clearly(kind, kind.wantsData() ? message.withoutCourtesies() : message.text());
    }

    private Routing unclear(Kind kind) {
        boolean mayBeGeneral = !isAboutBusiness()
                && !vocabulary.evidenceIn(message, storedValues.get()).namesValue();
        return new Routing(kind, message.text(), false, mayBeGeneral);
    }
}
