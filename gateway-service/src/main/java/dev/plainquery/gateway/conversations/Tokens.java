package dev.plainquery.gateway.conversations;

import dev.plainquery.events.query.Conversation;
import java.util.stream.Stream;

/** Sizes of text, at four characters a token. */
public final class Tokens {
    private static final int CHARACTERS_PER_TOKEN = 4;

    private Tokens() {}

    public static int in(Conversation context) {
        Stream<String> said =
                context.recent().stream().flatMap(exchange -> Stream.of(exchange.question(), exchange.reply()));
        return in(Stream.concat(said, Stream.ofNullable(context.previous()).map(Conversation.Previous::sql)));
    }

    static int in(Stream<String> texts) {
        return Math.ceilDiv(texts.mapToInt(String::length).sum(), CHARACTERS_PER_TOKEN);
    }

    static String cutToTokens(String text, int tokens) {
        return cut(text, tokens * CHARACTERS_PER_TOKEN, "... [truncated]");
    }

    static String cut(String text, int characters, String mark) {
        return text.codePointCount(0, text.length()) <= characters
                ? text
                : text.substring(0, text.offsetByCodePoints(0, characters)) + mark;
    }
}
