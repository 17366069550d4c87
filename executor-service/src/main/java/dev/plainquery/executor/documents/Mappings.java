package dev.plainquery.executor.documents;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.VirtualSource.Authority;
import dev.plainquery.events.json.Json;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The mappings that bear on some documents, by who gave them. */
record Mappings(Map<Authority, List<FieldMapping>> byAuthority) {
    Mappings with(Authority authority, List<FieldMapping> mappings) {
        Map<Authority, List<FieldMapping>> all = new EnumMap<>(Authority.class);
        all.putAll(byAuthority);
        all.put(authority, mappings);
        return new Mappings(all);
    }

    Mappings concerning(String table, List<String> kinds) {
        return those(mapping -> mapping.concerns(table, kinds));
    }

    Mappings of(String path, int depth) {
        return those(mapping -> mapping.names(path, depth));
    }

    /** What the strongest mapping that speaks of a property says. */
    <T> Optional<T> say(Function<FieldMapping, @Nullable T> property) {
        return all().map(property).filter(Objects::nonNull).findFirst();
    }

    Authority strongest() {
        return byAuthority.keySet().stream()
                .filter(authority ->
                        !byAuthority.getOrDefault(authority, List.of()).isEmpty())
                .min(Comparator.naturalOrder())
                .orElse(Authority.INFERENCE);
    }

    /** For each mapping that gives a whole path, a document that has that field, which a sample may have missed. */
    List<JsonNode> skeletons(List<Column> holders) {
        return all().map(mapping -> Objects.toString(mapping.field(), "").split("\\.", -1))
                .filter(path -> path.length > 1
                        && !path[path.length - 1].endsWith("[]")
                        && !List.of(path).contains("*")
                        && holders.stream()
                                .anyMatch(holder -> path[0].replace("[]", "").equals(holder.name())))
                .map(Mappings::skeleton)
                .toList();
    }

    private static JsonNode skeleton(String[] path) {
        ObjectNode document = Json.MAPPER.createObjectNode();
        ObjectNode holder = document;
        for (String key : Arrays.copyOf(path, path.length - 1)) {
            holder = key.endsWith("[]") ? holder.putArray(key.replace("[]", "")).addObject() : holder.putObject(key);
        }
        holder.putNull(path[path.length - 1]);
        return document;
    }

    private Stream<FieldMapping> all() {
        return byAuthority.entrySet().stream()
                .sorted(Map.Entry.comparingByKey())
                .flatMap(entry -> entry.getValue().stream());
    }

    private Mappings those(Predicate<FieldMapping> test) {
        return new Mappings(byAuthority.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey,
                        entry -> entry.getValue().stream().filter(test).toList())));
    }
}
