package dev.plainquery.sqlgen.planner.linking;

import dev.plainquery.catalog.TableName;
import dev.plainquery.sqlgen.planner.linking.Item.Attribute;
import dev.plainquery.sqlgen.planner.linking.Item.Entity;
import dev.plainquery.sqlgen.planner.linking.Item.Word;
import dev.plainquery.sqlgen.planner.plan.Currencies;
import dev.plainquery.sqlgen.planner.plan.Expression.Field;
import dev.plainquery.sqlgen.planner.schema.Neighbourhood;
import dev.plainquery.sqlgen.planner.search.Choices;
import dev.plainquery.sqlgen.planner.search.Choices.Option;
import dev.plainquery.sqlgen.planner.search.Rewording;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses a sense for each term of a row: tables first, and then what fits them, the least doubtful term first. */
final class Binder {
    private static final double OTHER_NAMED_TABLE = 0.5;
    private static final double UNNAMED_TABLE = 0.5;
    private static final double OWNER_HAS_ITS_OWN = 0.6;
    private static final double PER_JOIN = 0.45;
    private static final double PER_JOIN_BETWEEN_ENTITIES = 0.3;
    private static final double APART_FROM_ITS_COLUMN = 1.5;
    private static final double ITSELF_AS_PLACE = 2.0;
    private static final int BESIDE = 3;
    private static final int FARTHEST = 4;

    private final Lattice lattice;
    private final Neighbourhood tables;
    private final List<Term> row;
    private final Map<Integer, Sense> bound = new HashMap<>();
    private final List<TableName> context;
    private final Set<TableName> named = new LinkedHashSet<>();
    private final Set<TableName> used = new LinkedHashSet<>();

    /** @param context the tables of the answer that the question follows up, its subject first */
    Binder(Lattice lattice, Neighbourhood tables, List<Term> row, List<TableName> context) {
        this.lattice = lattice;
        this.tables = tables;
        this.row = row;
        this.context = context;
        named.addAll(context);
        used.addAll(context);
    }

    List<Item> bind(Choices choices) {
        List<Integer> order = IntStream.range(0, row.size())
                .boxed()
                .sorted(Comparator.comparing((Integer index) -> row.get(index).kind() != Term.Kind.ENTITY)
                        .thenComparingInt(index -> row.get(index).senses().size()))
                .toList();
        for (int index : order) {
            Term term = row.get(index);
            Sense sense = term.kind() == Term.Kind.PLAIN
                    ? term.senses().getFirst()
                    : choices.pick(
                            options(index),
                            "I could not relate \"" + lattice.text(term.start(), term.end())
                                    + "\" to the rest of the question.");
            bound.put(index, sense);
            sense.table().ifPresent(used::add);
            if (namesTable(index)) {
                sense.table().ifPresent(named::add);
            }
        }
        return IntStream.range(0, row.size())
                .mapToObj(index -> Objects.requireNonNull(bound.get(index)))
                .flatMap(sense -> sense.items().stream())
                .toList();
    }

    private List<Option<Sense>> options(int index) {
        Term term = row.get(index);
        Optional<TableName> owner = ownerOfCurrency(term).or(() -> owner(index));
        Set<Field> beside = columnsBeside(index);
        boolean paired =
                term.senses().stream().anyMatch(sense -> sense.column() != null && beside.contains(sense.column()));
        double ownersCost = term.senses().stream()
                .filter(sense -> sense.table().equals(owner) && !isItselfAsPlace(index, sense))
                .mapToDouble(Sense::cost)
                .min()
                .orElse(Double.MAX_VALUE);
        Map<List<Item>, Option<Sense>> options = new LinkedHashMap<>();
        for (Sense sense : term.senses()) {
            TableName table = sense.table().orElseThrow();
            int joins = used.isEmpty() ? 0 : tables.nearest(table, used);
            if (joins > FARTHEST
                    || !isInReach(sense, joins, beside)
                    || (isForeignKey(term, sense) && !owner.equals(sense.table()))) {
                continue;
            }
            boolean compound = sense.column() != null
                    && sense.reach() == Sense.Reach.NAMED_TABLE
                    && isEntity(index - 1)
                    && !isVerb(index - 1);
            if (term.kind() == Term.Kind.COLUMN
                    && (isAnotherPersons(table, owner) || isAnotherThingsFlag(sense, owner))) {
                continue;
            }
            if (compound
                    && owner.filter(other -> other.equals(table) || tables.areOneThing(other, table))
                            .isEmpty()) {
                continue;
            }
            double fit = term.kind() == Term.Kind.ENTITY
                    ? PER_JOIN_BETWEEN_ENTITIES * Math.max(0, joins - 1)
                    : fit(table, owner, joins) + (isItselfAsPlace(index, sense) ? ITSELF_AS_PLACE : 0);
            if (term.kind() != Term.Kind.ENTITY && !owner.equals(sense.table()) && ownersCost <= sense.cost()) {
                fit += OWNER_HAS_ITS_OWN;
            }
            if (paired) {
                fit += sense.column() != null && beside.contains(sense.column()) ? 0 : APART_FROM_ITS_COLUMN;
            }
            Rewording rewording =
                    sense.wording() == null ? null : lattice.reworded(term.start(), term.end(), sense.wording());
            options.merge(
                    sense.items(),
                    new Option<>(sense, sense.cost() - term.leastSenseCost() + fit, rewording),
                    (first, second) -> first.cost() <= second.cost() ? first : second);
        }
        return List.copyOf(options.values());
    }

    private boolean isInReach(Sense sense, int joins, Set<Field> beside) {
        TableName table = sense.table().orElseThrow();
        return switch (sense.reach()) {
            case FAR ->
                joins <= 2
                        || sense.column() == null
                        || beside.contains(sense.column())
                        || !(sense.items().getFirst() instanceof Attribute)
                        || used.stream()
                                .anyMatch(other -> tables.descends(other, table) || tables.descends(table, other));
            case NEXT_TABLE -> joins <= 1;
            case NAMED_TABLE ->
                (sense.column() != null && beside.contains(sense.column()))
                        || (named.isEmpty()
                                ? joins == 0
                                : named.stream()
                                        .anyMatch(other -> other.equals(table) || tables.areOneThing(other, table)));
        };
    }

    /** Where customers have no phone, "the customers' phones" are not those of their salespeople. */
    private boolean isAnotherPersons(TableName table, Optional<TableName> owner) {
        return !named.contains(table)
                && tables.schema().guide(table).holdsPeople()
                && owner.filter(other ->
                                tables.schema().guide(other).holdsPeople() && !tables.areOneThing(other, table))
                        .isPresent();
    }

    /** "Active accounts" are not those whose manager is active. */
    private boolean isAnotherThingsFlag(Sense sense, Optional<TableName> owner) {
        TableName table = sense.table().orElseThrow();
        return sense.items().getFirst().symbol() == Symbol.FLAG
                && !used.contains(table)
                && tables.schema().guide(table).holdsNamedThings()
                && owner.filter(other -> !tables.areOneThing(other, table)).isPresent();
    }

    private boolean isForeignKey(Term term, Sense sense) {
        return term.kind() == Term.Kind.COLUMN
                && sense.column() != null
                && tables.schema()
                        .guide(sense.column().table())
                        .refersBy(sense.column().column());
    }

    private double fit(TableName table, Optional<TableName> owner, int joins) {
        if (owner.isPresent() && tables.areOneThing(owner.get(), table)) {
            return 0;
        }
        if (owner.isEmpty() || owner.get().equals(table)) {
            return PER_JOIN * joins;
        }
        if (named.contains(table)) {
            return OTHER_NAMED_TABLE;
        }
        // A customer's country is also that of their orders, but an order's country is not its customer's.
        boolean child = tables.stepsFrom(owner.get()).stream()
                .anyMatch(step -> step.to().equals(table) && step.fansOut());
        return UNNAMED_TABLE + PER_JOIN * joins + (child ? Binder.PER_JOIN_BETWEEN_ENTITIES : 0);
    }

    /** In "top accounts by revenue in EUR", the currency is that of the amounts. */
    private Optional<TableName> ownerOfCurrency(Term term) {
        if (term.senses().stream()
                .noneMatch(sense -> sense.column() != null && Currencies.isCurrency(sense.column()))) {
            return Optional.empty();
        }
        return IntStream.range(0, row.size())
                .mapToObj(index -> bound.getOrDefault(
                        index,
                        Collections.min(
                                row.get(index).senses(),
                                Comparator.comparingDouble(sense -> sense.cost()
                                        + (sense.table().filter(named::contains).isPresent() ? 0 : UNNAMED_TABLE)))))
                .filter(sense -> sense.items().getLast().symbol() == Symbol.MEASURE
                        || sense.items().getLast().symbol() == Symbol.AMOUNT)
                .findFirst()
                .flatMap(Sense::table);
    }

    /** The table that the words around a term say it belongs to. */
    private Optional<TableName> owner(int index) {
        Term term = row.get(index);
        boolean adjective = term.kind() == Term.Kind.VALUE
                || term.senses().getFirst().items().stream()
                        .anyMatch(item -> item instanceof Word word && word.symbol() != Symbol.AND);
        if (term.kind() == Term.Kind.COLUMN && !adjective && isEntity(index - 1) && !isVerb(index - 1)) {
            return table(index - 1);
        }
        boolean linked = adjective;
        for (int next = index + 1; next < row.size(); next++) {
            Term later = row.get(next);
            if (isEntity(next) && (adjective || !isCounted(next))) {
                if (linked) {
                    return table(next);
                }
                break;
            }
            linked |= later.is(Symbol.OF, Symbol.FOR);
            boolean listing = later.kind() != Term.Kind.PLAIN
                    || (!adjective
                            && later.is(
                                    Symbol.OF,
                                    Symbol.FOR,
                                    Symbol.AND,
                                    Symbol.COMMA,
                                    Symbol.EACH,
                                    Symbol.A,
                                    Symbol.AVG,
                                    Symbol.MIN,
                                    Symbol.MAX,
                                    Symbol.SUM,
                                    Symbol.NUMERAL,
                                    Symbol.TOP,
                                    Symbol.DISTINCT,
                                    Symbol.COUNT,
                                    Symbol.THEIR));
            if (!listing) {
                break;
            }
        }
        for (int earlier = index - 1; earlier >= 0 && !row.get(earlier).is(Symbol.STOP, Symbol.THEIR); earlier--) {
            if (namesTable(earlier) && !isVerb(earlier)) {
                return table(earlier);
            }
        }
        return IntStream.range(0, row.size())
                .filter(this::namesTable)
                .boxed()
                .min(Comparator.comparing(this::isCounted))
                .flatMap(this::table)
                .or(() -> context.stream().findFirst());
    }

    /** The columns that the values near a column's name, or the names near a value, can be. */
    private Set<Field> columnsBeside(int index) {
        Term.Kind kind = row.get(index).kind();
        Term.Kind other = kind == Term.Kind.VALUE ? Term.Kind.COLUMN : Term.Kind.VALUE;
        Set<Field> columns = new HashSet<>();
        for (int direction : List.of(-1, 1)) {
            int near = index + direction;
            while (near >= 0
                    && near < row.size()
                    && Math.abs(near - index) < BESIDE
                    && row.get(near)
                            .is(
                                    Symbol.IS,
                                    Symbol.NOT,
                                    Symbol.OF,
                                    Symbol.AS,
                                    Symbol.A,
                                    Symbol.THEIR,
                                    Symbol.NAMED,
                                    Symbol.COMPARE)) {
                near += direction;
            }
            boolean listed = kind == Term.Kind.VALUE
                    && near > 0
                    && near < row.size()
                    && row.get(near).is(Symbol.OR, Symbol.AND, Symbol.COMMA, Symbol.VERSUS);
            near += listed ? direction : 0;
            if (kind != Term.Kind.ENTITY
                    && near >= 0
                    && near < row.size()
                    && row.get(near).kind() == (listed ? kind : other)
                    && !isAskedFor(kind == Term.Kind.COLUMN ? index : near)) {
                (bound.containsKey(near)
                                ? List.of(bound.get(near))
                                : row.get(near).senses())
                        .stream().map(Sense::column).filter(Objects::nonNull).forEach(columns::add);
            }
        }
        return columns;
    }

    /** In "which region is Central in", the column is wanted, and the value is another's. */
    private boolean isAskedFor(int index) {
        return row.get(index).kind() == Term.Kind.COLUMN
                && row.subList(0, index).stream().allMatch(term -> term.is(Symbol.ASK, Symbol.WH, Symbol.IS));
    }

    /** In "cities in Mexico" and "albums by Queen", the value is not the name of a city or an album. */
    private boolean isItselfAsPlace(int index, Sense sense) {
        Field column = sense.column();
        return column != null
                && row.get(index).kind() == Term.Kind.VALUE
                && index > 0
                && row.get(index - 1).is(Symbol.IN, Symbol.FROM, Symbol.BY)
                && !isEntity(index + 1)
                && IntStream.range(0, index)
                        .anyMatch(earlier -> isEntity(earlier) && table(earlier).equals(sense.table()))
                && tables.schema().guide(column.table()).isKnownBy(column.column());
    }

    private boolean isEntity(int index) {
        return index >= 0
                && index < row.size()
                && row.get(index).kind() == Term.Kind.ENTITY
                && bound.containsKey(index);
    }

    private boolean isCounted(int index) {
        return index > 0 && row.get(index - 1).is(Symbol.COUNT, Symbol.MOST);
    }

    private boolean isVerb(int index) {
        return items(index).anyMatch(item -> item instanceof Entity entity && !entity.isNoun());
    }

    private boolean namesTable(int index) {
        return isEntity(index)
                || items(index).anyMatch(item -> item instanceof Attribute attribute && attribute.qualified());
    }

    private Stream<Item> items(int index) {
        return Stream.ofNullable(bound.get(index)).flatMap(sense -> sense.items().stream());
    }

    private Optional<TableName> table(int index) {
        return Optional.ofNullable(bound.get(index)).flatMap(Sense::table);
    }
}
