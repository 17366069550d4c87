package dev.plainquery.sqlgen.planner.linking;

import dev.plainquery.catalog.GlossaryEntry;
import dev.plainquery.catalog.TableName;
import dev.plainquery.sqlgen.planner.linking.Item.Attribute;
import dev.plainquery.sqlgen.planner.linking.Item.Entity;
import dev.plainquery.sqlgen.planner.linking.Item.Filter;
import dev.plainquery.sqlgen.planner.linking.Item.Form;
import dev.plainquery.sqlgen.planner.linking.Item.Measure;
import dev.plainquery.sqlgen.planner.plan.Condition.Defined;
import dev.plainquery.sqlgen.planner.plan.Expression.Formula;
import dev.plainquery.sqlgen.planner.plan.Expression.Metric;
import dev.plainquery.sqlgen.planner.schema.Definition;
import dev.plainquery.sqlgen.planner.schema.Schema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Finds the team's own terms. Their words then mean nothing else, so a definition is never bypassed. */
final class GlossaryLinker {
    private final Lattice lattice;
    private final Schema schema;
    private final List<Use> uses = new ArrayList<>();

    record Use(int start, int end, GlossaryEntry entry) {}

    GlossaryLinker(Lattice lattice, Schema schema) {
        this.lattice = lattice;
        this.schema = schema;
        List<String> words = lattice.tokens().stream().map(Token::singular).toList();
        List<Use> all = new ArrayList<>();
        for (int start = 0; start < words.size(); start++) {
            for (Schema.Spelling spelling : schema.glossaryStarting(words.get(start))) {
                int end = start + spelling.words().size();
                if (end <= words.size() && words.subList(start, end).equals(spelling.words())) {
                    all.add(new Use(start, end, spelling.entry()));
                }
            }
        }
        all.sort(Comparator.comparingInt(use -> use.start() - use.end()));
        for (Use use : all) {
            if (uses.stream().noneMatch(longer -> longer.start() < use.end() && use.start() < longer.end())) {
                uses.add(use);
            }
        }
    }

    List<TableName> tables() {
        return uses.stream()
                .flatMap(use -> schema.findDefinition(use.entry().term()).stream())
                .map(Definition::table)
                .toList();
    }

    /** The uses of terms that are defined in words only. */
    List<Use> definedInWords() {
        return uses.stream().filter(use -> use.entry().sql() == null).toList();
    }

    /** To be called after every other linker. */
    void link() {
        for (Use use : uses) {
            if (use.entry().sql() != null) {
                lattice.reserve(use.start(), use.end());
                schema.findDefinition(use.entry().term()).ifPresent(definition -> link(use, definition));
            }
        }
    }

    static Item item(Definition definition, Form form) {
        String term = definition.entry().term();
        return switch (definition.kind()) {
            case METRIC -> new Measure(new Metric(definition.table(), term), form);
            case FORMULA -> new Attribute(Symbol.AMOUNT, new Formula(definition.table(), term), form, false);
            case CONDITION -> new Filter(new Defined(definition.table(), term));
        };
    }

    private void link(Use use, Definition definition) {
        Form form = lattice.tokens().get(use.end() - 1).isPlural() ? Form.PLURAL : Form.SINGULAR;
        Item item = item(definition, form);
        if (definition.kind() != Definition.Kind.CONDITION) {
            lattice.add(use.start(), use.end(), Term.Kind.COLUMN, Sense.of(0, item));
            return;
        }
        // It may be a noun ("key accounts") or an adjective ("overdue").
        lattice.add(
                use.start(),
                use.end(),
                Term.Kind.ENTITY,
                Sense.of(0, item, new Entity(definition.table(), form, null)));
        lattice.add(use.start(), use.end(), Term.Kind.VALUE, Sense.of(0, item));
    }
}
