package dev.plainquery.sqlgen.prompts;

import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.model.Template;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** A file of one-line templates, each under its name. */
public final class Phrases {
    private final Map<String, Template> templates;

    public Phrases(Class<?> owner, String file) {
        templates = DataFiles.pairs(owner, file).entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, phrase -> new Template(phrase.getValue())));
    }

    public String get(String name) {
        return fill(name, Map.of());
    }

    public String fill(String name, Map<String, ?> values) {
        return Objects.requireNonNull(templates.get(name), name).fill(values);
    }
}
