package dev.plainquery.intent.routing;

import dev.plainquery.intent.reading.Message;
import dev.plainquery.intent.reading.Sections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** Recognises a request to change data, in order to explain. The guard is what keeps data from changing. */
final class ChangeRequests {

    private static final int MOST_CHARACTERS_READ = 300;
    private static final Map<String, List<String>> PATTERNS =
            Sections.read(ChangeRequests.class, "change-requests.txt");
    private static final Pattern ALWAYS = anyOf("always");
    private static final Pattern UNLESS_FOLLOWING = anyOf("unless_following");

    private ChangeRequests() {}

    static boolean include(Message message, boolean followsAnswer) {
        String words = message.joined();
        String start = words.substring(0, Math.min(words.length(), MOST_CHARACTERS_READ));
        return ALWAYS.matcher(start).lookingAt()
                || (!followsAnswer && UNLESS_FOLLOWING.matcher(start).lookingAt());
    }

    private static Pattern anyOf(String section) {
        return Pattern.compile(alternatives("opening") + alternatives(section));
    }

    private static String alternatives(String section) {
        return "(?:" + String.join("|", Objects.requireNonNull(PATTERNS.get(section))) + ")";
    }
}
