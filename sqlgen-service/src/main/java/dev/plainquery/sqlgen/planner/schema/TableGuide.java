package dev.plainquery.sqlgen.planner.schema;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Relationship;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.words.Plurals;
import dev.plainquery.sqlgen.planner.english.NameSplitter;
import dev.plainquery.sqlgen.planner.english.Unit;
import dev.plainquery.sqlgen.planner.english.WordClass;
import dev.plainquery.sqlgen.planner.plan.Expression.Field;
import dev.plainquery.sqlgen.planner.schema.ColumnGuide.Use;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** A table, as questions speak of it: what it is called, what its rows are known by, which of its dates is meant. */
public final class TableGuide {
    private static final int SHORTEST_PREFIX = 2;
    private static final int FEWEST_PREFIXED = 4;
    private static final double MOSTLY_REPEATED = 0.5;

    private final Table table;
    private final List<Name> names;
    private final List<ColumnGuide> columns;
    private final String singular;
    private final List<String> key;
    private final List<ColumnGuide> labels;
    private final List<Role> roles;

    /** A foreign key whose name says what the other table's row is to this one: a sender, a home address. */
    public record Role(Relationship key, Name name) {}

    TableGuide(Table table, Catalog catalog) {
        this.table = table;
        String written = StandIns.spokenName(table, catalog);
        List<String> words = NameSplitter.words(written, Set.of());
        this.names = Stream.concat(
                        Stream.of(Name.of(written, words, Set.of(), 0)),
                        Name.described(table.description(), Set.of()).stream())
                .toList();
        this.singular = spoken();
        this.key = keyOf(table, catalog);
        Set<String> tableWords = Set.copyOf(words);
        int prefix = prefixLength(table);
        this.columns = table.columns().stream()
                .map(column -> guide(column, column.name().substring(prefix), tableWords))
                .toList();
        this.labels = findLabels();
        this.roles = table.foreignKeys().stream()
                .filter(foreignKey -> foreignKey.fromColumns().size() == 1)
                .map(foreignKey ->
                        role(foreignKey, foreignKey.fromColumns().getFirst().substring(prefix)))
                .filter(role -> !role.name().ownWords().isEmpty())
                .toList();
    }

    public Table table() {
        return table;
    }

    public TableName name() {
        return table.name();
    }

    /** Its own name first. */
    public List<Name> names() {
        return names;
    }

    /** What one row is called. */
    public String singular() {
        return singular;
    }

    private String spoken() {
        List<Name.Part> parts = names.getFirst().parts();
        List<String> said = parts.stream()
                .filter(part -> !part.isSilent())
                .map(Name.Part::word)
                .toList();
        return said.isEmpty() ? table.name().name() : String.join(" ", said);
    }

    public String plural() {
        return Plurals.of(singular());
    }

    /** Words for one of its columns that fit no other table's. */
    public String wording(ColumnGuide column) {
        return column.name().parts().stream().anyMatch(Name.Part::borrowed)
                ? column.words()
                : singular() + " " + column.words();
    }

    public List<ColumnGuide> columns() {
        return columns;
    }

    public Optional<ColumnGuide> column(String name) {
        return columns.stream()
                .filter(column -> column.column().name().equals(name))
                .findFirst();
    }

    /** The columns that tell its rows apart; none if that is not known. */
    public List<String> key() {
        return key;
    }

    /** The columns that its rows are known by, such as a first and a last name; maybe none. */
    public List<ColumnGuide> labels() {
        return labels;
    }

    /** Whether a column is part of a foreign key. */
    public boolean refersBy(String column) {
        return table.foreignKeys().stream()
                .anyMatch(foreignKey -> foreignKey.fromColumns().contains(column));
    }

    /** Whether its names repeat so much that they name kinds of row, such as a degree, and not single ones. */
    public boolean hasNamesOfKinds() {
        return !holdsPeople()
                && labels.stream()
                        .map(label -> label.column().profile())
                        .anyMatch(profile -> profile != null && profile.distinctShare() < MOSTLY_REPEATED);
    }

    public List<Role> roles() {
        return roles;
    }

    /** Whether a value of this column points at one row, or nearly. */
    public boolean isKnownBy(String column) {
        return key.equals(List.of(column))
                || labels.stream().anyMatch(label -> label.column().name().equals(column));
    }

    public boolean says(WordClass wordClass) {
        return names.getFirst().says(wordClass);
    }

    /** Whether the last word of its name, which says what a row is, is of this class. */
    public boolean isA(WordClass wordClass) {
        return wordClass.has(names.getFirst().parts().getLast().word());
    }

    public boolean holdsPeople() {
        return isA(WordClass.PERSON) || labels.size() > 1;
    }

    /** Whether its rows are lasting things with names, where others record events. */
    public boolean holdsNamedThings() {
        return labels.stream().anyMatch(label -> label.says(WordClass.NAME)) || holdsPeople();
    }

    /** The dates that may be meant when a question names none: one, unless the names cannot tell. */
    public List<ColumnGuide> usualDates() {
        return best(column -> column.isTime() && !column.says(WordClass.SIDE_DATE), column -> {
            boolean plain = column.name().parts().stream()
                    .allMatch(part -> WordClass.DATE.has(part.word())
                            || WordClass.YEAR.has(part.word())
                            || names.getFirst().parts().stream()
                                    .anyMatch(own -> own.stem().equals(part.stem())));
            return (plain ? 0 : column.says(WordClass.BEGINNING) ? 2 : 4) + (column.use() == Use.YEAR ? 1 : 0);
        });
    }

    /** The numbers of a class, such as money or quantity, that are the most typical of it. */
    public List<ColumnGuide> typical(WordClass wordClass) {
        return best(
                column -> column.use() == Use.NUMBER
                        && column.says(wordClass)
                        && column.name().ownWords().stream()
                                .allMatch(word -> wordClass.has(word)
                                        || WordClass.SILENT.has(word)
                                        || WordClass.LINE.has(word)
                                        || word.equals("unit")
                                        || WordClass.SALE.has(word)
                                        || Unit.named(word).isPresent()),
                column -> column.name().parts().stream()
                        .mapToInt(part -> wordClass.words().indexOf(part.word()))
                        .filter(rank -> rank >= 0)
                        .min()
                        .orElseThrow());
    }

    private List<ColumnGuide> best(Predicate<ColumnGuide> eligible, ToDoubleFunction<ColumnGuide> rank) {
        List<ColumnGuide> found = columns.stream().filter(eligible).toList();
        double best = found.stream().mapToDouble(rank).min().orElse(0);
        return found.stream()
                .filter(column -> rank.applyAsDouble(column) <= best)
                .toList();
    }

    private ColumnGuide guide(Column column, String written, Set<String> tableWords) {
        List<String> words = NameSplitter.words(written, tableWords);
        // "Shipped at" is a shipping date.
        boolean unsaidDate = column.type().hasDate() && words.stream().noneMatch(WordClass.DATE::has);
        Name name = Name.of(
                written,
                unsaidDate ? Stream.concat(words.stream(), Stream.of("date")).toList() : words,
                tableWords,
                0);

        return new ColumnGuide(
                new Field(table.name(), column.name()),
                column,
                Stream.concat(Stream.of(name), Name.described(column.description(), tableWords).stream())
                        .toList(),
                words.isEmpty() ? written : String.join(" ", NameSplitter.spelledOut(written, tableWords)),
                ColumnGuide.use(column, name, refersBy(column.name()) || key.equals(List.of(column.name()))));
    }

    private static Role role(Relationship foreignKey, String written) {
        Set<String> targetWords = Set.copyOf(NameSplitter.words(foreignKey.to().name(), Set.of()));
        String plain =
                written.replaceFirst("(?i)^from(?![a-z])", "source_").replaceFirst("(?i)^to(?![a-z])", "destination_");
        List<String> words = NameSplitter.words(plain, targetWords).stream()
                .filter(word ->
                        !WordClass.IDENTIFIER.has(word) && !WordClass.NAME.has(word) && !WordClass.COUNT.has(word))
                .toList();
        return new Role(foreignKey, Name.of(String.join(" ", words), words, targetWords, 0));
    }

    private List<ColumnGuide> findLabels() {
        List<ColumnGuide> text =
                columns.stream().filter(column -> column.use() == Use.TEXT).toList();
        List<ColumnGuide> personal = Stream.of(WordClass.GIVEN_NAME, WordClass.FAMILY_NAME)
                .flatMap(part -> text.stream()
                        .filter(column ->
                                column.says(part) && column.name().parts().size() <= 3)
                        .filter(column -> column.says(WordClass.NAME))
                        .limit(1))
                .toList();
        List<List<ColumnGuide>> ways = List.of(
                called(text, List.of("name")),
                personal,
                called(text, WordClass.NAME.words()),
                text.stream()
                        .filter(column -> !column.name().parts().isEmpty()
                                && column.name().ownWords().isEmpty())
                        .filter(column -> column.name().parts().size()
                                == names.getFirst().parts().size())
                        .limit(1)
                        .toList(),
                text.stream()
                        .filter(column -> column.says(WordClass.NAME))
                        .filter(column -> column.name().parts().stream().anyMatch(Name.Part::borrowed))
                        .limit(1)
                        .toList(),
                called(text, WordClass.REFERENCE.words()));
        return ways.stream().filter(way -> !way.isEmpty()).findFirst().orElse(List.of());
    }

    /** The column whose name, but for the table's words, is the earliest of these words. */
    private static List<ColumnGuide> called(List<ColumnGuide> columns, List<String> words) {
        return words.stream()
                .flatMap(word -> columns.stream()
                        .filter(column -> column.name().ownWords().stream()
                                .filter(own -> !WordClass.SILENT.has(own))
                                .toList()
                                .equals(List.of(word))))
                .limit(1)
                .toList();
    }

    private static List<String> keyOf(Table table, Catalog catalog) {
        Stream<List<String>> referredTo = catalog.relationshipsOf(table.name()).stream()
                .filter(relationship -> relationship.to().equals(table.name()))
                .map(Relationship::toColumns);
        return Stream.concat(Stream.concat(Stream.of(table.primaryKey()), table.uniqueKeys().stream()), referredTo)
                .filter(columns -> !columns.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    /** The length of a tag that every column's name starts with, as in {@code cu_name} or {@code custname}. */
    private static int prefixLength(Table table) {
        if (table.columns().size() < FEWEST_PREFIXED) {
            return 0;
        }
        String prefix = table.columns().getFirst().name();
        for (Column column : table.columns()) {
            while (!prefix.isEmpty()
                    && (!column.name().startsWith(prefix) || column.name().equals(prefix))) {
                prefix = prefix.substring(0, prefix.length() - 1);
            }
        }
        int length = prefix.contains("_") ? prefix.lastIndexOf('_') + 1 : prefix.length();
        return length < SHORTEST_PREFIX ? 0 : length;
    }
}
