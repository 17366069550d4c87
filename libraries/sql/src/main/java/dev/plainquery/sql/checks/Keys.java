package dev.plainquery.sql.checks;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Relationship;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.sql.names.ResolvedColumn;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the catalog's relationships, keys and names say about which columns belong together. */
public final class Keys {
    private static final Set<String> KEY_WORDS = DataFiles.words(Keys.class, "key-words.txt");

    private final Catalog catalog;

    public Keys(Catalog catalog) {
        this.catalog = catalog;
    }

    /** By the catalog alone: both columns are keys, and nothing says that they are keys of the same thing. */
    public boolean identifyDifferentThings(ResolvedColumn first, ResolvedColumn second) {
        Field left = Field.of(first).orElse(null);
        Field right = Field.of(second).orElse(null);
        return left != null
                && right != null
                && !left.column().type().hasDate()
                && !agree(left, right)
                && isKnownKey(left)
                && isKnownKey(right);
    }

    boolean agree(Field first, Field second) {
        return !Collections.disjoint(referents(first), referents(second))
                || isNamedAlike(first, second)
                || isNamedAlike(second, first);
    }

    /** For two columns that do not {@link #agree}: whether they are known to identify different things. */
    boolean clash(Field first, Field second) {
        return (isKnownKey(first) && isKnownKey(second))
                || isWrongChoice(first, second)
                || isWrongChoice(second, first);
    }

    /** Whether one of two tables refers to the other, by a relationship or by the name of its key. */
    boolean link(Table first, Table second) {
        return !first.name().equals(second.name())
                && (between(first.name(), second.name()).isPresent()
                        || repeatsKey(first, second)
                        || repeatsKey(second, first));
    }

    String remedy(TableName first, TableName second) {
        return between(first, second)
                .map(key -> "Join on " + spell(key) + ".")
                .orElse("Join by their keys, through any tables that lie between.");
    }

    private Optional<Relationship> between(TableName first, TableName second) {
        return catalog.relationshipsOf(first).stream()
                .filter(key -> key.other(first).equals(second))
                .findFirst();
    }

    static String spell(Relationship key) {
        return IntStream.range(0, key.fromColumns().size())
                .mapToObj(
                        position -> key.from().name() + "." + key.fromColumns().get(position) + " = "
                                + key.to().name() + "." + key.toColumns().get(position))
                .collect(Collectors.joining(" AND "));
    }

    private static boolean repeatsKey(Table child, Table parent) {
        return fieldsOf(parent)
                .filter(Keys::identifiesItsRows)
                .anyMatch(key -> fieldsOf(child).anyMatch(field -> isNamedAlike(field, key)));
    }

    /** The column stands for something else, and its table has another that fits. */
    private boolean isWrongChoice(Field chosen, Field target) {
        TableName other = target.table().name();
        return !chosen.table().name().equals(other)
                && fieldsOf(chosen.table()).anyMatch(field -> agree(field, target))
                && (identifiesItsRows(chosen)
                        || (!subject(chosen).isEmpty()
                                && catalog.tables().stream()
                                        .filter(table -> !table.name().equals(other))
                                        .flatMap(table -> table
                                                .column(chosen.column().name())
                                                .map(column -> new Field(table, column))
                                                .stream())
                                        .anyMatch(Keys::identifiesItsRows)));
    }

    /** A primary key; where none is declared, a first column such as {@code id}, {@code user_id} or {@code uid} in {@code users}. */
    private static boolean identifiesItsRows(Field field) {
        Table table = field.table();
        if (!table.primaryKey().isEmpty()) {
            return table.primaryKey().equals(List.of(field.column().name()));
        }
        List<String> noun = Words.stems(table.name().name());
        String name = String.join("", Words.stems(field.column().name()));
        String initials = noun.stream().map(word -> word.substring(0, 1)).collect(Collectors.joining());
        return table.columns().getFirst().equals(field.column())
                && Stream.of("", String.join("", noun), initials).anyMatch(start -> name.equals(start + "id"));
    }

    private static Stream<Field> fieldsOf(Table table) {
        return table.columns().stream().map(column -> new Field(table, column));
    }

    /** The column itself, and every column that it refers to, however indirectly. */
    private Set<List<Object>> referents(Field start) {
        Set<List<Object>> found = new HashSet<>();
        Deque<Field> open = new ArrayDeque<>(List.of(start));
        while (!open.isEmpty()) {
            Field field = open.remove();
            if (!found.add(field.identity())) {
                continue;
            }
            for (Relationship key : field.table().foreignKeys()) {
                int position = key.fromColumns().indexOf(field.column().name());
                if (position >= 0) {
                    catalog.table(key.to())
                            .flatMap(table ->
                                    table.column(key.toColumns().get(position)).map(column -> new Field(table, column)))
                            .ifPresent(open::add);
                }
            }
        }
        return found;
    }

    /** {@code customer_id} is like {@code customer_id}, and like the key of {@code customers}, whatever that is called. */
    private static boolean isNamedAlike(Field field, Field other) {
        List<String> subject = subject(field);
        if (subject.isEmpty()) {
            return field.table().name().name().equals(other.table().name().name())
                    && subject(other).isEmpty();
        }
        return subject.equals(subject(other))
                || ((subject(other).isEmpty() || identifiesItsRows(other))
                        && subject.getLast().equals(lastWord(other.table())));
    }

    private static List<String> subject(Field field) {
        return Words.stems(field.column().name()).stream()
                .filter(word -> !KEY_WORDS.contains(word))
                .toList();
    }

    private static String lastWord(Table table) {
        List<String> words = Words.stems(table.name().name());
        return words.isEmpty() ? "" : words.getLast();
    }

    /** Whether the catalog says what the column identifies. */
    private boolean isKnownKey(Field field) {
        TableName table = field.table().name();
        String name = field.column().name();
        List<String> subject = subject(field);
        return catalog.relationshipsOf(table).stream()
                        .anyMatch(key -> (key.from().equals(table)
                                        && key.fromColumns().contains(name))
                                || (key.to().equals(table) && key.toColumns().contains(name)))
                || (field.table().primaryKey().equals(List.of(name))
                        && (subject.isEmpty() || subject.getLast().equals(lastWord(field.table()))));
    }
}
