package dev.plainquery.executor.reports;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.plainquery.catalog.words.Excerpt;
import dev.plainquery.executor.reports.ResultShape.Grain;
import dev.plainquery.executor.reports.Summary.Group;
import dev.plainquery.executor.reports.Tally.Extreme;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gathers rows into nested groups, in the order of the result, and lists a bounded number of them. */
final class Nesting {
    private static final int MOST_GROUPS_AT_TOP = 100;
    private static final int MOST_GROUPS_BELOW = 400;
    private static final int MOST_RECORD_COLUMNS = 12;
    private static final int MOST_RECORD_CHARACTERS = 120;

    private final Findings findings;
    private final Layout layout;

    record Level(List<Group> groups, int leftOut) {
        static final Level NONE = new Level(List.of(), 0);
    }

    Nesting(Findings findings) {
        this.findings = findings;
        this.layout = findings.layout();
    }

    Level top() {
        return level(findings.rows(), 0, MOST_GROUPS_AT_TOP, MOST_GROUPS_BELOW);
    }

    /** @param roomBelow how many groups the listed ones may hold between them, which they share evenly */
    private Level level(List<List<JsonNode>> rows, int depth, int most, int roomBelow) {
        if (depth == layout.levels().size() || rows.isEmpty()) {
            return Level.NONE;
        }
        Collection<List<List<JsonNode>>> parts = parts(rows, depth);
        int listed = Math.min(parts.size(), most);
        List<Group> groups = parts.stream()
                .limit(listed)
                .map(part -> group(part, depth, roomBelow / listed))
                .toList();
        return new Level(groups, parts.size() - listed);
    }

    private Collection<List<List<JsonNode>>> parts(List<List<JsonNode>> rows, int depth) {
        if (isOneRowEach(depth)) {
            return rows.stream().map(List::of).toList();
        }
        Field level = layout.levels().get(depth);
        return rows.stream()
                .collect(Collectors.groupingBy(level::in, LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    /** The database has told these rows apart, even where two share a name. */
    private boolean isOneRowEach(int depth) {
        return layout.grain() == Grain.GROUPS && depth == layout.labels().size() - 1;
    }

    private Group group(List<List<JsonNode>> rows, int depth, int room) {
        Tally tally = Tally.of(layout.measure(), rows);
        Level below = level(rows, depth + 1, room, room);
        return new Group(
                Wording.value(layout.levels().get(depth), rows.getFirst()),
                findings.isWhole() || isOneRowEach(depth) ? tally.total() : null,
                rows.size(),
                recordOf(tally.smallest()),
                recordOf(tally.largest()),
                below.groups(),
                below.leftOut());
    }

    private @Nullable Map<String, JsonNode> recordOf(@Nullable Extreme extreme) {
        if (extreme == null) {
            return null;
        }
        Map<String, JsonNode> record = new LinkedHashMap<>();
        for (Field field : layout.fields()) {
            JsonNode cell = field.in(extreme.row());
            boolean scalar = cell.isNumber() || cell.isTextual() || cell.isBoolean() || cell.isNull();
            if (scalar && (record.size() < MOST_RECORD_COLUMNS || field.equals(layout.measure()))) {
                record.put(
                        field.name(),
                        cell.isTextual()
                                ? TextNode.valueOf(Excerpt.of(cell.textValue(), MOST_RECORD_CHARACTERS))
                                : cell);
            }
        }
        return record;
    }
}
