package dev.plainquery.learning.mining;

import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.access.View;
import dev.plainquery.store.lessons.Literals;
import dev.plainquery.store.lessons.Needs;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds the tables and columns that a text names, for SQL that does not resolve and for advice in words. */
public final class Mentions {
    private static final Pattern NAME = Pattern.compile("\"([^\"]++)\"|\\[([^\\]]++)]|`([^`]++)`|([\\p{L}\\p{N}_$]++)");

    private Mentions() {}

    public static Needs needsOf(View view, String text) {
        Set<String> names = namesIn(text);
        Map<TableName, List<String>> columns = new HashMap<>();
        names.stream()
                .flatMap(name -> view.catalog().tablesNamed(name).stream())
                .forEach(table -> columns.put(table.name(), columnsNamed(table, names)));
        return Needs.of(view, columns);
    }

    /** The tables that have a column which the text names. */
    public static List<Table> tablesWithColumnsOf(View view, String text) {
        Set<String> names = namesIn(text);
        return view.catalog().tables().stream()
                .filter(table -> !columnsNamed(table, names).isEmpty())
                .toList();
    }

    /** A name as an error spells it, without its qualifier and quotes. */
    static String bare(String name) {
        return name.substring(name.lastIndexOf('.') + 1).replaceAll("[\"`\\[\\]]", "");
    }

    private static List<String> columnsNamed(Table table, Set<String> names) {
        return table.columns().stream()
                .map(Column::name)
                .filter(column -> names.contains(column.toLowerCase(Locale.ROOT)))
                .toList();
    }

    private static Set<String> namesIn(String text) {
        return NAME.matcher(Literals.rewrite(text, literal -> ""))
                .results()
                .flatMap(found -> IntStream.rangeClosed(1, found.groupCount()).mapToObj(found::group))
                .filter(Objects::nonNull)
                .map(name -> name.toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
    }
}
