package dev.plainquery.executor.policies;

import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.access.TableRule;
import dev.plainquery.events.errors.Failure;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Caller;
import dev.plainquery.executor.access.GuardedDatabase;
import dev.plainquery.executor.access.GuardedDatabases;
import dev.plainquery.executor.database.Limits;
import dev.plainquery.executor.descriptions.CatalogReply;
import dev.plainquery.executor.queries.RowsJson;
import dev.plainquery.store.redis.Attributes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Shows an administrator what a role sees, by asking as that role. */
@Singleton
public final class Previews {
    private static final int MOST_TABLES = 20;
    private static final int ROWS = 5;
    private static final int MOST_BYTES = 256 * 1024;
    private static final Duration STATEMENT_LIMIT = Duration.ofSeconds(2);

    private final GuardedDatabases databases;
    private final Attributes attributes;

    /** @param tables the tables to show rows of; by default the first that the role sees */
    public record Request(
            @Nullable ObjectNode attributes, @Nullable List<@Nullable String> tables) {}

    public record Preview(String role, Set<String> attributesNeeded, CatalogReply catalog, List<Sample> samples) {}

    public record Sample(
            String table,
            List<String> columns,
            @JsonRawValue String data,
            boolean truncated,
            @Nullable Failure error) {}

    public Previews(GuardedDatabases databases, Attributes attributes) {
        this.databases = databases;
        this.attributes = attributes;
    }

    public Preview of(Snapshot snapshot, Caller administrator, String role, Request request) {
        Policies.of(snapshot, role);
        String reference = UUID.randomUUID().toString();
        attributes.save(reference, Objects.requireNonNullElseGet(request.attributes(), Json.MAPPER::createObjectNode));
        GuardedDatabase database = databases.of(
                snapshot, new Caller(administrator.principal(), administrator.name(), null, role, reference));
        Catalog catalog = database.view().catalog();
        List<Sample> samples = catalog.tables().stream()
                .map(Table::name)
                .filter(name -> request.tables() == null || request.tables().contains(catalog.label(name)))
                .limit(MOST_TABLES)
                .map(name -> sample(database, name))
                .toList();
        return new Preview(
                role,
                attributesNeeded(database),
                CatalogReply.of(snapshot.stamp().name(), database.view()),
                samples);
    }

    private static Set<String> attributesNeeded(GuardedDatabase database) {
        Set<String> needed = new TreeSet<>();
        for (Table table : database.view().catalog().tables()) {
            TableRule rule = database.view().rules().get(table.name());
            if (table.source() == null && rule != null && rule.rows() != null) {
                needed.addAll(database.guard().attributesOf(table.name(), rule.rows()));
            }
        }
        return needed;
    }

    private static Sample sample(GuardedDatabase database, TableName table) {
        String label = database.view().catalog().label(table);
        try {
            RowsJson rows = RowsJson.of(
                    database.read("SELECT * FROM " + database.spell(table), Limits.of(ROWS, STATEMENT_LIMIT)),
                    MOST_BYTES);
            return new Sample(
                    label, rows.columnNames(), rows.json(), rows.rows().truncated(), null);
        } catch (FailureException refused) {
            return new Sample(label, List.of(), "[]", false, refused.failure());
        }
    }
}
