package dev.plainquery.sqlgen;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.ColumnProfile;
import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.catalog.ConnectionSettings.Sharing;
import dev.plainquery.catalog.GlossaryEntry;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.access.Policy;
import dev.plainquery.catalog.access.View;
import dev.plainquery.events.query.Caller;
import dev.plainquery.events.query.Checkpoint;
import dev.plainquery.events.query.ConnectionStamp;
import dev.plainquery.events.query.Conversation;
import dev.plainquery.events.query.Effort;
import dev.plainquery.events.query.Options;
import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Stage;
import dev.plainquery.events.query.Trail;
import dev.plainquery.events.requests.NamesakeLookup;
import dev.plainquery.events.requests.ValueLookup;
import dev.plainquery.sql.dialect.Dialects;
import dev.plainquery.sqlgen.embeddings.Embeddings;
import dev.plainquery.sqlgen.planner.RulePlanner;
import dev.plainquery.sqlgen.prompts.Job;
import dev.plainquery.sqlgen.research.Library;
import dev.plainquery.sqlgen.research.ViewIndexes;
import dev.plainquery.sqlgen.search.SchemaSearch;
import dev.plainquery.sqlgen.values.ValueIndex;
import dev.plainquery.sqlgen.writing.RuleWriting;
import dev.plainquery.store.connections.StoredValues.ColumnValues;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** A connection and a caller, for a test to change as it needs and then ask about. */
public final class Scene {
    public Catalog catalog = Schemas.catalog(
            "category: id, name", "sale: id, category_id>category, town, sold_on date, eur integer, units");
    public final List<GlossaryEntry> glossary = new ArrayList<>();
    public final Map<String, Policy> policies = new HashMap<>();
    public Sharing sharing = Sharing.SAMPLES;
    public Caller caller = Caller.LOCAL;
    public Conversation conversation = Conversation.NEW;
    public Effort effort = Effort.QUICK;
    public Set<Checkpoint> checkpoints = Set.of();
    public @Nullable String instructions;
    public Embeddings embeddings = Embeddings.none();
    public final List<Stage> stages = new CopyOnWriteArrayList<>();

    private static final ConnectionStamp STAMP = new ConnectionStamp(new UUID(0, 1), "shop", 1, 0);
    private final ValueIndex values = new ValueIndex();

    public static RuleWriting rules() {
        return new RuleWriting(new RulePlanner(), (query, lookup) -> new NamesakeLookup.Found(List.of()));
    }

    public void store(String table, String column, String... stored) {
        values.replace(new ColumnValues(Schemas.name(table), column, List.of(stored)));
        catalog = Schemas.changing(
                catalog,
                table,
                column,
                old -> old.withProfile(
                        old.semanticType(),
                        new ColumnProfile(0.5, 0, null, null, List.of(stored), ColumnProfile.Coverage.ALL)));
    }

    /** The database confirms no value, as for a tenant who has none of those stored. */
    public Library library() {
        Snapshot snapshot = new Snapshot(STAMP, "postgres", settings(), catalog, policies, glossary);
        View view = snapshot.viewFor(caller);
        values.publish(catalog);
        ViewIndexes indexes = new ViewIndexes(snapshot, view, new SchemaSearch(view.catalog(), embeddings), 3000);
        return new Library(indexes, values.finder(indexes.searchable(), lookup -> new ValueLookup.Found(List.of())));
    }

    /** Asked late on the last day of 2026 in UTC, which is 2027 in the connection's zone. */
    public Job job(String question, Trail trail) {
        Options options = new Options(instructions, effort, checkpoints, 1000, 5, true, false, true);
        Query query = new Query(
                "query",
                "session",
                caller,
                STAMP,
                question,
                options,
                conversation,
                Instant.parse("2026-12-31T20:00:00Z"),
                Instant.MAX);
        return new Job(
                query, trail, settings(), Dialects.of("postgres"), library(), (stage, message) -> stages.add(stage));
    }

    private ConnectionSettings settings() {
        return new ConnectionSettings(
                sharing, ZoneId.of("Asia/Tokyo"), 4, DayOfWeek.SUNDAY, "EUR", Set.of(), null, Set.of(), Map.of(), null);
    }
}
