package dev.plainquery.sqlgen.joins;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Which tables belong together: those that are related, and those that share a column name which few others have. */
public final class Neighbourhoods {
    private static final float RELATED = 0.6f;
    private static final float SHARING_A_NAME = 0.45f;
    private static final int MOST_SHARING_A_NAME = 10;
    /** Being next to a table that has more neighbours than this says less and less. */
    private static final int FEW_NEIGHBOURS = 10;

    private static final int STEPS = 2;
    private static final Pattern KEY_NAME = Pattern.compile("(?i).+(id|code|name|key)");

    private final Map<TableName, Integer> places = new HashMap<>();
    private final int[][] neighbours;
    private final float[][] shares;

    public Neighbourhoods(Catalog catalog) {
        List<Table> tables = catalog.tables();
        Map<String, List<Integer>> byColumn = new HashMap<>();
        for (Table table : tables) {
            int place = places.size();
            places.put(table.name(), place);
            table.columns().stream()
                    .filter(Neighbourhoods::mayBeAKey)
                    .forEach(column -> byColumn.computeIfAbsent(column.name(), name -> new ArrayList<>())
                            .add(place));
        }
        neighbours = new int[tables.size()][];
        shares = new float[tables.size()][];
        for (int place = 0; place < tables.size(); place++) {
            Table table = tables.get(place);
            Map<Integer, Float> links = new TreeMap<>();
            table.columns().stream()
                    .map(column -> byColumn.getOrDefault(column.name(), List.of()))
                    .filter(sharing -> sharing.size() <= MOST_SHARING_A_NAME)
                    .flatMap(List::stream)
                    .filter(other -> tables.get(other)
                            .name()
                            .schema()
                            .equals(table.name().schema()))
                    .forEach(other -> links.put(other, SHARING_A_NAME));
            catalog.relationshipsOf(table.name())
                    .forEach(join -> links.put(placeOf(join.other(table.name())), RELATED));
            links.remove(place);
            neighbours[place] =
                    links.keySet().stream().mapToInt(Integer::intValue).toArray();
            shares[place] = new float[links.size()];
            float crowding = (float) Math.sqrt(Math.min(1.0, (double) FEW_NEIGHBOURS / Math.max(1, links.size())));
            int index = 0;
            for (float share : links.values()) {
                shares[place][index++] = share * crowding;
            }
        }
    }

    /** A table's place in the catalog's list, or -1. */
    public int placeOf(TableName table) {
        return places.getOrDefault(table, -1);
    }

    /** Each table gets a share of the strength of its strongest neighbour, where that is more than its own. */
    public float[] spread(float[] strengths) {
        float[] current = strengths;
        for (int step = 0; step < STEPS; step++) {
            float[] next = current.clone();
            for (int table = 0; table < current.length; table++) {
                for (int index = 0; current[table] > 0 && index < neighbours[table].length; index++) {
                    int neighbour = neighbours[table][index];
                    float passed = current[table] * shares[table][index];
                    if (passed > next[neighbour]) {
                        next[neighbour] = passed;
                    }
                }
            }
            current = next;
        }
        return current;
    }

    private static boolean mayBeAKey(Column column) {
        return column.semanticType() == SemanticType.IDENTIFIER
                || KEY_NAME.matcher(column.name()).matches();
    }
}
