package dev.plainquery.executor.documents;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.VirtualSource.Kind;
import dev.plainquery.catalog.VirtualSource.Place;
import dev.plainquery.events.json.Json;
import dev.plainquery.executor.database.Database;
import dev.plainquery.executor.database.Limits;
import dev.plainquery.sql.dialect.DocumentSyntax;
import dev.plainquery.sql.dialect.engine.Rows;
import dev.plainquery.sql.documents.Sampling;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** Reads a bounded sample of one table's documents. Each is an object with a key for each column. */
final class Sampler {
    private static final int MOST_SCANNED = 100_000;
    private static final int MOST_SCANNED_OF_A_KIND = 10_000;
    private static final int MOST_CHOSEN = 500;
    private static final int MOST_CHOSEN_OF_A_KIND = 250;
    private static final int MOST_LABELS = 16;
    private static final int MOST_KIND_SPELLINGS = 60;
    private static final Duration STATEMENT_LIMIT = Duration.ofSeconds(15);

    private final Database database;
    private final DocumentSyntax syntax;
    private final Table base;
    private final List<Column> holders;
    private final Instant hurryFrom;

    /** @param whole whether these are all the table's documents */
    record Sample(List<JsonNode> documents, boolean whole) {}

    /** @param hurryFrom when to stop being thorough, because someone is waiting to connect */
    Sampler(Database database, Table base, List<Column> holders, Instant hurryFrom) {
        this.database = database;
        this.syntax = database.dialect().documents();
        this.base = base;
        this.holders = holders;
        this.hurryFrom = hurryFrom;
    }

    /** Documents of every shape, with the columns that may name their kind. Empty if the table cannot be read. */
    Optional<Sample> overall() {
        List<Column> labels = base.columns().stream()
                .filter(column -> column.type().isTextual()
                        && column.semanticType() != SemanticType.SENSITIVE
                        && !holders.contains(column)
                        && !base.isUniqueOn(List.of(column.name())))
                .sorted(Comparator.comparing(column -> !KindChooser.namesKinds(column.name())))
                .limit(MOST_LABELS)
                .toList();
        Optional<Sample> thorough = hasTime()
                ? read(new Sampling(base, labels, holders, null, MOST_SCANNED, MOST_CHOSEN))
                : Optional.empty();
        return thorough.or(() -> read(new Sampling(base, labels, holders, null, 2 * MOST_CHOSEN, MOST_CHOSEN)));
    }

    List<JsonNode> ofKind(Kind kind) {
        return hasTime()
                ? read(new Sampling(base, List.of(), holders, kind, MOST_SCANNED_OF_A_KIND, MOST_CHOSEN_OF_A_KIND))
                        .map(Sample::documents)
                        .orElse(List.of())
                : List.of();
    }

    /** The values at a place in the whole table, however rare; none if that takes too long. */
    List<JsonNode> valuesAt(Place place) {
        return hasTime()
                ? attempt(syntax.kinds(base, place, MOST_KIND_SPELLINGS), MOST_KIND_SPELLINGS).stream()
                        .flatMap(rows -> rows.values().stream())
                        .map(List::getFirst)
                        .toList()
                : List.of();
    }

    private boolean hasTime() {
        return Instant.now().isBefore(hurryFrom);
    }

    private Optional<Sample> read(Sampling sampling) {
        return attempt(syntax.sample(sampling, database.dialect().engine()), sampling.chosen())
                .map(rows -> new Sample(
                        rows.values().stream()
                                .map(row -> document(sampling, row))
                                .toList(),
                        !rows.truncated() && rows.values().size() < sampling.chosen()));
    }

    private static JsonNode document(Sampling sampling, List<JsonNode> row) {
        ObjectNode document = Json.MAPPER.createObjectNode();
        Iterator<JsonNode> cells = row.iterator();
        sampling.labels().forEach(label -> document.set(label.name(), cells.next()));
        sampling.holders()
                .forEach(holder -> document.set(
                        holder.name(), PartialJson.read(cells.next().asText())));
        return document;
    }

    private Optional<Rows> attempt(String sql, int mostRows) {
        return database.attempt(sql, Limits.of(mostRows, STATEMENT_LIMIT));
    }
}
