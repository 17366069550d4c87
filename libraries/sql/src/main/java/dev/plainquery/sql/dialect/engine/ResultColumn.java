package dev.plainquery.sql.dialect.engine;

import dev.plainquery.catalog.ValueType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** @param name unique within its result */
public record ResultColumn(String name, ValueType type) {

    /** Repeated names become {@code name}, {@code name_2}, leaving alone any name that the query itself gave. */
    public static List<ResultColumn> withUniqueNames(List<ResultColumn> columns) {
        Set<String> given = columns.stream().map(ResultColumn::name).collect(Collectors.toSet());
        Map<String, Integer> lastNumbers = new HashMap<>();
        List<ResultColumn> unique = new ArrayList<>();
        for (ResultColumn column : columns) {
            int number = lastNumbers.merge(column.name(), 1, Integer::sum);
            while (number > 1 && given.contains(column.name() + "_" + number)) {
                number = lastNumbers.merge(column.name(), 1, Integer::sum);
            }
            unique.add(number == 1 ? column : new ResultColumn(column.name() + "_" + number, column.type()));
        }
        return List.copyOf(unique);
    }
}
