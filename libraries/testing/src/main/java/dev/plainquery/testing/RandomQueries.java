package dev.plainquery.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes seeded queries over {@link TenantScenario}'s tables, each with one right set of rows. */
public final class RandomQueries {
    /** What not every database has. */
    public enum Construct {
        FULL_JOIN,
        LATERAL,
        NESTED_WITH,
        /** A common table that reads the table whose name it takes. */
        SHADOWING_WITH,
        GROUP_BY_KEY,
        WHOLE_ROW,
        INTEGER_CAST
    }

    private static final List<Source> TABLES = List.of(
            new Source("customer", List.of("id", "tenant", "score"), List.of("name", "email"), true),
            new Source("orders", List.of("id", "tenant", "customer_id", "eur"), List.of("code"), true),
            new Source("item", List.of("id", "order_id", "product_id", "quantity"), List.of(), true),
            new Source("product", List.of("id", "price"), List.of("name"), true));

    private final Random random;
    private final String schema;
    private final Set<Construct> constructs;
    private int aliases;

    private record Source(String name, List<String> numbers, List<String> texts, boolean stored) {
        static Source computed(String name) {
            return new Source(name, List.of("id", "tenant"), List.of(), false);
        }

        Source as(String alias) {
            return new Source(alias, numbers, texts, stored);
        }
    }

    /** The common tables, and the sources of the queries around this one. */
    private record Context(int depth, List<String> common, List<Source> outer) {
        Context inside(List<Source> visible) {
            return new Context(depth + 1, common, visible);
        }
    }

    public RandomQueries(long seed, String schema, Set<Construct> constructs) {
        this.random = new Random(seed);
        this.schema = schema;
        this.constructs = constructs;
    }

    public String next() {
        aliases = 0;
        Context top = new Context(0, List.of(), List.of());
        if (random.nextInt(8) > 0) {
            return query(top);
        }
        List<Source> sources = new ArrayList<>();
        String from = from(top, sources);
        String alias = pick(sources).name();
        String items = chance(Construct.WHOLE_ROW, 3) ? "CAST(" + alias + " AS text)" : alias + ".*";
        return "SELECT " + items + " FROM " + from + " WHERE " + condition(top, sources);
    }

    /** Always two columns of numbers, named id and tenant, so that it can pose as a table. */
    private String query(Context context) {
        if (context.depth() == 0 ? random.nextInt(3) == 0 : context.depth() < 2 && chance(Construct.NESTED_WITH, 6)) {
            String name =
                    constructs.contains(Construct.SHADOWING_WITH) ? pick(TABLES).name() : "common" + aliases++;
            List<String> common =
                    Stream.concat(context.common().stream(), Stream.of(name)).toList();
            return "WITH " + name + " AS (" + query(context.inside(List.of())) + ") "
                    + body(new Context(context.depth(), common, context.outer()));
        }
        return body(context);
    }

    private String body(Context context) {
        return random.nextInt(6) == 0
                ? select(context) + pick(List.of(" UNION ", " UNION ALL ", " EXCEPT ", " INTERSECT ")) + select(context)
                : select(context);
    }

    private String select(Context context) {
        List<Source> sources = new ArrayList<>();
        String from = " FROM " + from(context, sources);
        List<Source> visible =
                Stream.concat(sources.stream(), context.outer().stream()).toList();
        String rest = from
                + IntStream.range(0, random.nextInt(3))
                        .mapToObj(position -> (position == 0 ? " WHERE " : " AND ") + condition(context, visible))
                        .collect(Collectors.joining());
        Source first = sources.getFirst();
        String key = number(sources);
        if (first.stored() && chance(Construct.GROUP_BY_KEY, 8)) {
            return items(number(List.of(first)), "count(" + key + ")") + rest + " GROUP BY " + first.name() + ".id";
        }
        return switch (random.nextInt(7)) {
            case 0 ->
                items(key, pick(List.of("sum", "max", "count")) + "(" + number(sources) + ")") + rest + " GROUP BY "
                        + key;
            case 1 -> items(key, "count(*) OVER (PARTITION BY " + number(sources) + ")") + rest;
            case 2 -> items(key, "rank() OVER (ORDER BY " + number(sources) + ")") + rest;
            case 3 -> items(key, context.depth() < 2 ? scalar(context, visible) : key) + rest;
            default -> items(key, number(visible)) + rest;
        };
    }

    private static String items(String first, String second) {
        return "SELECT " + first + " AS id, " + second + " AS tenant";
    }

    private String from(Context context, List<Source> sources) {
        StringBuilder from = new StringBuilder(source(context, sources));
        for (int joins = random.nextInt(context.depth() == 0 ? 3 : 2); joins > 0; joins--) {
            List<Source> left = List.copyOf(sources);
            if (context.depth() < 2 && chance(Construct.LATERAL, 5)) {
                Source lateral = Source.computed("s" + aliases++);
                from.append(pick(List.of(" JOIN", " LEFT JOIN")))
                        .append(" LATERAL (" + query(context.inside(left)) + ") " + lateral.name() + " ON 1 = 1");
                sources.add(lateral);
                continue;
            }
            from.append(
                            chance(Construct.FULL_JOIN, 5)
                                    ? " FULL JOIN "
                                    : pick(List.of(" JOIN ", " LEFT JOIN ", " RIGHT JOIN ")))
                    .append(source(context, sources))
                    .append(" ON " + number(left) + " = " + number(List.of(sources.getLast())));
        }
        return from.toString();
    }

    private String source(Context context, List<Source> sources) {
        String alias = "s" + aliases++;
        if (context.depth() < 2 && random.nextInt(6) == 0) {
            sources.add(Source.computed(alias));
            return "(" + query(context.inside(List.of())) + ") " + alias;
        }
        if (!context.common().isEmpty() && random.nextInt(3) == 0) {
            sources.add(Source.computed(alias));
            return pick(context.common()) + " " + alias;
        }
        Source table = pick(TABLES);
        boolean qualified = context.common().contains(table.name()) || random.nextInt(4) == 0;
        sources.add(table.as(alias));
        return (qualified ? schema + "." : "") + table.name() + " " + alias;
    }

    private String condition(Context context, List<Source> visible) {
        String column = number(visible);
        int value = 1 + random.nextInt(9);
        Source source = pick(visible);
        if (source.texts().contains("code") && chance(Construct.INTEGER_CAST, 3)) {
            return "CAST(" + source.name() + ".code AS int) > 0";
        }
        return switch (random.nextInt(context.depth() < 2 ? 12 : 9)) {
            case 0, 1, 2 -> column + pick(List.of(" = ", " < ", " >= ", " <> ", " <= ")) + value;
            case 3 -> column + pick(List.of(" BETWEEN 2 AND ", " NOT BETWEEN 2 AND ")) + value;
            case 4 -> column + pick(List.of(" IN (1, 3, ", " NOT IN (3, ")) + value + ")";
            case 5 -> column + pick(List.of(" IS NULL", " IS NOT NULL"));
            case 6 -> "(" + column + " > " + value + " OR " + number(visible) + " IS NULL)";
            case 7 -> column + " <= " + number(visible);
            case 8 ->
                source.texts().isEmpty()
                        ? "1 = 1"
                        : source.name() + "." + pick(source.texts()) + pick(List.of(" > 'e'", " = 'e3'", " LIKE '%1'"));
            case 9 -> pick(List.of("EXISTS (", "NOT EXISTS (")) + query(context.inside(visible)) + ")";
            case 10 -> column + " IN (SELECT id FROM (" + query(context.inside(List.of())) + ") s" + aliases++ + ")";
            default -> column + " <= " + scalar(context, visible);
        };
    }

    private String scalar(Context context, List<Source> visible) {
        List<Source> own = new ArrayList<>();
        String from = source(context.inside(List.of()), own);
        return "(SELECT max(" + number(own) + ") FROM " + from + " WHERE " + number(own) + " >= " + number(visible)
                + ")";
    }

    private String number(List<Source> sources) {
        Source source = pick(sources);
        return source.name() + "." + pick(source.numbers());
    }

    private boolean chance(Construct construct, int oneIn) {
        return constructs.contains(construct) && random.nextInt(oneIn) == 0;
    }

    private <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }
}
