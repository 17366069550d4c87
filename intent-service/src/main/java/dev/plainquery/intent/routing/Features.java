package dev.plainquery.intent.routing;

import dev.plainquery.intent.reading.Message;
import dev.plainquery.intent.reading.Word;
import dev.plainquery.intent.reading.WordClass;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What the classifier sees of a message: its words, and its shape once content words give way to their classes. */
final class Features {

    private static final int MOST_WORDS = 40;

    private Features() {}

    static Set<String> of(Message message) {
        List<Word> words = message.words().subList(0, Math.min(message.words().size(), MOST_WORDS));
        Set<String> features = new LinkedHashSet<>();
        features.add("content " + Math.min(message.contentWords(), 3));
        features.add("length " + Math.min(words.size() / 2, 4));
        message.pleasantries().forEach(kind -> features.add("with " + kind));
        if (!message.pleasantries().isEmpty()) {
            features.add(message.opensAsQuestion() ? "polite question" : "polite remark");
        }
        String opening = message.opensAsQuestion() ? " in a question" : " in a remark";
        String addressee = message.has(WordClass.ASSISTANT) ? " to the assistant" : " to nobody";
        String previousStem = "^";
        String previousShape = "^";
        String shapeBefore = "^";
        for (Word word : words) {
            String shape = shapeOf(word);
            features.add(word.stem());
            features.add(word.wordClass().name());
            features.add(word.wordClass() + opening);
            features.add(word.wordClass() + addressee);
            features.add(previousStem + " " + word.stem());
            features.add("shape " + previousShape + " " + shape);
            features.add("shape " + shapeBefore + " " + previousShape + " " + shape);
            if (word.capitalised() && word.isContent()) {
                features.add("proper name");
            }
            previousStem = word.stem();
            shapeBefore = previousShape;
            previousShape = shape;
        }
        features.add("shape " + previousShape + " $");
        return features;
    }

    private static String shapeOf(Word word) {
        return switch (word.wordClass()) {
            case FUNCTION, ASSISTANT, OWNER, ASKING, SCOPE -> word.text();
            case POINTING, GENERIC, PLACEHOLDER, CATALOG, NUMBER, BUSINESS ->
                word.wordClass().name();
            case PLACE, WORLD, FRIENDLY, INSULT, SLANG, WHIMSY, FOREIGN, OTHER -> "_";
        };
    }
}
