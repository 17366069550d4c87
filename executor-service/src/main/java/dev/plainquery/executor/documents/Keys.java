package dev.plainquery.executor.documents;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.executor.catalog.Sensitivity;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The keys of the objects at one place: which of them name fields, and whether they are themselves data. */
final class Keys {
    private static final Pattern DATA =
            Pattern.compile("(?s)[^\\p{L}]*\\p{N}[^\\p{L}]*|.*\\p{N}{3}.*|.+@.+|[0-9a-fA-F-]{16,}");
    private static final Pattern SEPARATORS = Pattern.compile("[ _-]+");
    private static final int FEWEST_DATA_KEYS = 3;
    private static final int MANY_KEYS = 60;
    private static final int TOO_MANY_KEYS = 400;
    private static final int TOO_MANY_HEADINGS = 3000;
    private static final int FEWEST_OBJECTS_TO_TELL = 5;
    private static final double RARE_SHARE = 0.1;
    private static final double USUAL_SHARE = 0.5;

    private final List<JsonNode> objects;
    private final Map<String, Integer> uses = new LinkedHashMap<>();
    private final boolean areData;

    /** @param items whether these are the elements of arrays, where many rare keys are the headings of many sheets */
    Keys(List<JsonNode> objects, boolean items) {
        this.objects = objects;
        objects.forEach(object -> object.fieldNames().forEachRemaining(key -> uses.merge(key, 1, Integer::sum)));
        uses.remove(DeclaredMappings.KEY);
        long dataLike = uses.keySet().stream().filter(Keys::looksLikeData).count();
        long rare = uses.values().stream()
                .filter(count -> count <= objects.size() * RARE_SHARE)
                .count();
        areData = uses.size() > (items ? TOO_MANY_HEADINGS : TOO_MANY_KEYS)
                || (dataLike >= FEWEST_DATA_KEYS && dataLike >= uses.size() * 0.8)
                || (!items && uses.size() > MANY_KEYS && rare >= uses.size() * 0.9);
    }

    private static boolean looksLikeData(String key) {
        return DATA.matcher(key).matches();
    }

    /** As two keys that differ only in case and separators have it. */
    static String normalised(String key) {
        return SEPARATORS.matcher(key.toLowerCase(Locale.ROOT)).replaceAll("");
    }

    boolean areData() {
        return areData;
    }

    /** Each field's spellings. Among keys that are data, only those that most objects have are fields. */
    List<List<String>> fields() {
        List<String> named = uses.keySet().stream()
                .filter(key -> !Sensitivity.byLook(key))
                .filter(key ->
                        !areData || (!looksLikeData(key) && uses.getOrDefault(key, 0) >= objects.size() * USUAL_SHARE))
                .toList();
        if (areData && (objects.size() < FEWEST_OBJECTS_TO_TELL || named.size() > MANY_KEYS)) {
            return List.of();
        }
        return named.stream()
                .collect(Collectors.groupingBy(Keys::normalised, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(alike ->
                        areOneField(alike) ? Stream.of(alike) : alike.stream().map(List::of))
                .toList();
    }

    /** Only the last key of a path may have other spellings, so keys that hold objects stay apart. */
    private boolean areOneField(List<String> keys) {
        return keys.size() == 1
                || objects.stream()
                        .noneMatch(object -> keys.stream().filter(object::has).count() > 1
                                || keys.stream()
                                        .anyMatch(key -> object.path(key).isObject()));
    }
}
