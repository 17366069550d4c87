package dev.plainquery.learning.history;

import dev.plainquery.catalog.Snapshot;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.query.Caller;
import dev.plainquery.events.query.Status;
import dev.plainquery.events.requests.ExportNote;
import dev.plainquery.learning.mining.QueryReader;
import dev.plainquery.store.Store;
import dev.plainquery.store.connections.Snapshots;
import dev.plainquery.store.lessons.Digest;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the queries that have ended, newest first: a caller's own, or for an administrator everyone's. */
@Singleton
public final class History {
    private static final int USUAL_PAGE = 50;
    private static final int LARGEST_PAGE = 1_000;

    private final Store store;
    private final Snapshots snapshots;

    /**
     * @param user the user who was asked for, else the name of the key or subject that asked
     * @param before the {@code next} of the page before
     */
    public record Filter(
            @Nullable String connection,
            @Nullable String sessionId,
            @Nullable String user,
            @Nullable String status,
            @Nullable String before,
            @Nullable String limit) {}

    /** @param next null on the last page */
    public record Page(List<HistoryEntry> entries, @Nullable String next) {}

    public History(Store store, Snapshots snapshots) {
        this.store = store;
        this.snapshots = snapshots;
    }

    /** What a caller asked under other attributes or another role was asked of other data, and is left out. */
    public Page of(Caller caller, Filter filter) {
        Page page =
                page(filter, Map.of("owner_key", Digest.of(caller.owner()), "view_key", Digest.of(caller.viewKey())));
        if (caller.isAdministrator()) {
            return page;
        }
        Map<String, Optional<Snapshot>> byConnection = new HashMap<>();
        List<HistoryEntry> visible = page.entries().stream()
                .map(entry -> byConnection
                        .computeIfAbsent(entry.connection(), name -> snapshots.find(name, caller))
                        .map(snapshot -> visibleTo(caller, snapshot, entry))
                        .orElseGet(entry::withoutSql))
                .toList();
        return new Page(visible, page.next());
    }

    public void note(Caller caller, ExportNote export) {
        store.jdbi().useHandle(handle -> HistoryWriter.note(handle, export, caller));
    }

    public Page audit(Caller caller, Filter filter) {
        if (!caller.isAdministrator()) {
            throw new FailureException(ErrorCode.FORBIDDEN, "Only an administrator may read the audit trail.");
        }
        return page(filter, Map.of());
    }

    /** A policy may have been narrowed since the query ran. One that never ran holds only guesses at names. */
    static HistoryEntry visibleTo(Caller caller, Snapshot snapshot, HistoryEntry entry) {
        boolean visible = caller.isAdministrator()
                || entry.sqlQuery() == null
                || entry.status() != Status.SUCCESS
                || QueryReader.resolves(entry.sqlQuery(), snapshot, snapshot.viewFor(caller));
        return visible ? entry : entry.withoutSql();
    }

    private Page page(Filter filter, Map<String, String> scope) {
        Map<String, String> equal = new TreeMap<>(scope);
        Optional.ofNullable(filter.connection())
                .ifPresent(name -> equal.put("connection_name", storable("connection", name)));
        Optional.ofNullable(filter.sessionId()).ifPresent(id -> equal.put("session_key", Digest.of(id)));
        Optional.ofNullable(filter.user()).ifPresent(user -> equal.put("user_key", Digest.of(user)));
        Optional.ofNullable(filter.status()).ifPresent(status -> equal.put("status", knownStatus(status)));
        int size = pageSize(filter.limit());
        String before = filter.before() == null ? null : storable("before", filter.before());
        String sql = "SELECT entry, feedback FROM history WHERE true"
                + equal.keySet().stream()
                        .map(column -> " AND " + column + " = :" + column)
                        .collect(Collectors.joining())
                + (before == null
                        ? ""
                        : " AND (asked_at, query_id) < (SELECT asked_at, query_id FROM history WHERE query_id = :before)")
                + " ORDER BY asked_at DESC, query_id DESC LIMIT :most";
        List<HistoryEntry> entries = store.jdbi()
                .withHandle(handle -> handle.createQuery(sql)
                        .bindMap(equal)
                        .bind("before", before)
                        .bind("most", size + 1)
                        .map((row, context) -> HistoryEntry.of(row))
                        .list());
        return entries.size() <= size
                ? new Page(entries, null)
                : new Page(entries.subList(0, size), entries.get(size - 1).queryId());
    }

    private static int pageSize(@Nullable String limit) {
        if (limit == null) {
            return USUAL_PAGE;
        }
        int size = limit.matches("\\d{1,4}") ? Integer.parseInt(limit) : 0;
        if (size < 1 || size > LARGEST_PAGE) {
            throw new FailureException(
                    ErrorCode.INVALID_REQUEST, "limit must be a number from 1 to " + LARGEST_PAGE + ".");
        }
        return size;
    }

    private static String knownStatus(String status) {
        List<String> known = Stream.of(Status.SUCCESS, Status.NEEDS_CLARIFICATION, Status.FAILED, Status.CANCELLED)
                .map(ending -> ending.name().toLowerCase(Locale.ROOT))
                .toList();
        if (!known.contains(status)) {
            throw new FailureException(
                    ErrorCode.INVALID_REQUEST, "status must be one of " + String.join(", ", known) + ".");
        }
        return status;
    }

    private static String storable(String parameter, String value) {
        if (value.indexOf('\0') >= 0) {
            throw new FailureException(ErrorCode.INVALID_REQUEST, parameter + " holds a null character.");
        }
        return value;
    }
}
