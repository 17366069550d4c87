package dev.plainquery.model;

import dev.plainquery.catalog.words.DataFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A prompt or reply with {@code {{name}}} placeholders. It is filled in one pass, so a value is never expanded. */
public final class Template {

    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{(\\w+)}}");

    /** Text and placeholder names by turns, starting and ending with text. */
    private final List<String> pieces = new ArrayList<>();

    public Template(String text) {
        Matcher placeholder = PLACEHOLDER.matcher(text);
        int end = 0;
        while (placeholder.find()) {
            pieces.add(text.substring(end, placeholder.start()));
            pieces.add(placeholder.group(1));
            end = placeholder.end();
        }
        pieces.add(text.substring(end));
    }

    /** The file of this name that lies beside the class. */
    public static Template named(Class<?> owner, String file) {
        return new Template(DataFiles.text(owner, file).strip());
    }

    public String fill(Map<String, ?> values) {
        StringBuilder text = new StringBuilder(pieces.getFirst());
        for (int index = 1; index < pieces.size(); index += 2) {
            String name = pieces.get(index);
            text.append(Objects.requireNonNull(values.get(name), () -> "No value for the placeholder " + name));
            text.append(pieces.get(index + 1));
        }
        return text.toString();
    }
}
