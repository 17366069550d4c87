package dev.plainquery.sql.dialect;

import dev.plainquery.catalog.words.DataFiles;
import java.util.Map;
import java.util.Objects;

/**
 * What a model is told about a database's SQL.
 *
 * @param writing a line of every prompt, on the mistakes that raise no error
 * @param converting how to cast text that may not all be readable
 */
public record Coaching(String writing, String converting) {
    /** Reads {@code coaching.txt} in a dialect's package. */
    public static Coaching beside(Class<? extends Dialect> dialect) {
        Map<String, String> texts = DataFiles.pairs(dialect, "coaching.txt");
        return new Coaching(
                Objects.requireNonNull(texts.get("writing")), Objects.requireNonNull(texts.get("converting")));
    }
}
