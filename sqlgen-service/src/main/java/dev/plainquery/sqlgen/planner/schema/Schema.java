package dev.plainquery.sqlgen.planner.schema;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.ColumnProfile;
import dev.plainquery.catalog.GlossaryEntry;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.access.TableRule;
import dev.plainquery.catalog.access.View;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sqlgen.planner.english.NameSplitter;
import dev.plainquery.sqlgen.planner.english.Stems;
import dev.plainquery.sqlgen.planner.plan.Expression;
import dev.plainquery.sqlgen.planner.plan.Expression.Field;
import dev.plainquery.sqlgen.planner.plan.Expression.Rows;
import dev.plainquery.sqlgen.planner.plan.JoinTree.Step;
import dev.plainquery.sqlgen.planner.search.Unreadable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** One view's tables and glossary, indexed by the words that questions use for them. */
public final class Schema {
    /** Catalogs of this size are searched whole. */
    static final int MOST_TABLES = 40;

    private static final int COLUMN_WORD_TABLES = 12;

    private static final int CENTRAL_TABLES = 5;

    private final Catalog catalog;
    private final Map<TableName, TableRule> rules;
    private final List<TableName> centralTables;
    private final Map<String, List<Spelling>> spellings = new HashMap<>();
    private final Map<String, Definition> definitions = new HashMap<>();
    private final Map<TableName, TableGuide> guides = new ConcurrentHashMap<>();
    private final Map<String, List<TableName>> byWholeName = new HashMap<>();
    private final Map<String, List<TableName>> byWord = new HashMap<>();

    /** A glossary term or one of its synonyms, as words in the singular. */
    public record Spelling(List<String> words, GlossaryEntry entry) {}

    public Schema(View view, Grammar grammar) {
        StandIns standIns = new StandIns(view.catalog());
        this.catalog = standIns.catalog();
        this.rules = view.rules();
        this.centralTables = catalog.tables().stream()
                .sorted(Comparator.comparingInt((Table table) ->
                        -3 * catalog.relationshipsOf(table.name()).size()
                                - (int) table.columns().stream()
                                        .filter(column -> column.type().isNumber()
                                                || column.type().hasDate())
                                        .count()))
                .limit(CENTRAL_TABLES)
                .map(Table::name)
                .toList();
        for (GlossaryEntry entry : view.glossary()) {
            entry.names()
                    .map(Words::stems)
                    .filter(words -> !words.isEmpty())
                    .forEach(words -> spellings
                            .computeIfAbsent(words.getFirst(), key -> new ArrayList<>())
                            .add(new Spelling(words, entry)));
            String sql = entry.sql();
            if (sql != null && entry.table() != null) {
                standIns.labelled(entry.table())
                        .flatMap(table -> Definition.of(entry, sql, table, grammar))
                        .ifPresent(definition -> definitions.put(entry.term(), definition));
            }
        }
        if (catalog.tables().size() > MOST_TABLES) {
            Map<String, List<String>> stemsByText = new HashMap<>();
            catalog.tables().forEach(table -> index(table, text -> stemsByText.computeIfAbsent(text, Schema::stems)));
        }
    }

    public Catalog catalog() {
        return catalog;
    }

    public List<Spelling> glossaryStarting(String word) {
        return spellings.getOrDefault(word, List.of());
    }

    public Optional<Definition> findDefinition(String term) {
        return Optional.ofNullable(definitions.get(term));
    }

    public Collection<Definition> definitions() {
        return definitions.values();
    }

    public Definition definition(String term) {
        return findDefinition(term).orElseThrow(() -> gone(term));
    }

    /** Whether a total is zero where there are no rows. The others are unknown there. */
    public boolean isZeroForNoRows(Expression total) {
        return total instanceof Expression.Aggregate aggregate
                ? aggregate.reduction().startsAtZero()
                : total instanceof Expression.Metric metric
                        && definition(metric.term()).additive();
    }

    /** A few tables with many columns and relationships, which are likely to be what the database is about. */
    public List<TableName> centralTables() {
        return centralTables;
    }

    /** Whether an expression tells which row of its table is meant, as a name or a key does. */
    public boolean identifies(Expression expression) {
        return expression instanceof Rows
                || (expression instanceof Field field && guide(field.table()).isKnownBy(field.column()));
    }

    /** Whether the profile shows that some rows have nothing at the other end of a one-to-many step. */
    public boolean someHaveNone(Step step) {
        Long parents = guide(step.from()).table().rowEstimate();
        Long children = guide(step.to()).table().rowEstimate();
        ColumnProfile key = guide(new Field(step.to(), step.toColumns().getFirst()))
                .column()
                .profile();
        return parents != null
                && children != null
                && key != null
                && Math.round(children * (1 - key.nullShare()) * key.distinctShare()) < parents;
    }

    public TableGuide guide(TableName name) {
        return guides.computeIfAbsent(
                name, key -> new TableGuide(unmasked(catalog.table(key).orElseThrow(() -> gone(key.name()))), catalog));
    }

    public ColumnGuide guide(Field field) {
        return guide(field.table()).column(field.column()).orElseThrow(() -> gone(field.column()));
    }

    /**
     * The tables that a question can be about, in a catalog of any size.
     *
     * @param stems for each word of the question, the stems that it may stand for, its own first
     * @param known tables that its values, its glossary terms or the conversation point to
     */
    public Neighbourhood around(List<List<String>> stems, Collection<TableName> known) {
        if (catalog.tables().size() <= MOST_TABLES) {
            return new Neighbourhood(
                    this, catalog.tables().stream().map(Table::name).toList());
        }
        Set<TableName> seeds = new LinkedHashSet<>();
        for (int start = 0; start < stems.size(); start++) {
            String phrase = "";
            for (List<String> word : stems.subList(start, Math.min(stems.size(), start + 4))) {
                phrase += word.getFirst();
                seeds.addAll(byWholeName.getOrDefault(phrase, List.of()));
            }
        }
        seeds.addAll(known);
        List<String> all = stems.stream().flatMap(List::stream).distinct().toList();
        all.forEach(stem -> seeds.addAll(byWholeName.getOrDefault(stem, List.of())));
        // A word that many tables share says nothing of which is meant, but is still found in their neighbours.
        all.stream()
                .map(stem -> byWord.getOrDefault(stem, List.of()))
                .filter(tables -> tables.size() <= COLUMN_WORD_TABLES)
                .sorted(Comparator.comparingInt(List::size))
                .forEach(seeds::addAll);
        return Neighbourhood.growing(this, seeds);
    }

    /** A masked column reads as null, so a filter or a total on it would give a wrong answer. */
    private Table unmasked(Table table) {
        TableRule rule = rules.get(table.name());
        return rule == null
                ? table
                : table.withColumns(table.columns().stream()
                        .filter(column -> !rule.masks(column.name()))
                        .toList());
    }

    private void index(Table table, Function<String, List<String>> stems) {
        List<String> own = stems.apply(table.name().name());
        byWholeName
                .computeIfAbsent(String.join("", own), key -> new ArrayList<>())
                .add(table.name());
        Stream.concat(
                        Stream.of(table.name().name(), table.description()),
                        table.columns().stream().flatMap(column -> Stream.of(column.name(), column.description())))
                .filter(Objects::nonNull)
                .flatMap(text -> stems.apply(text).stream())
                .distinct()
                .map(stem -> byWord.computeIfAbsent(stem, key -> new ArrayList<>()))
                .filter(tables -> tables.size() <= COLUMN_WORD_TABLES)
                .forEach(tables -> tables.add(table.name()));
    }

    private static List<String> stems(String text) {
        return (text.contains(" ") ? Words.stems(text) : NameSplitter.words(text, Set.of()))
                .stream().map(Stems::of).toList();
    }

    private static Unreadable gone(String name) {
        return new Unreadable("The last answer used \"" + name + "\", which is no longer there.");
    }
}
