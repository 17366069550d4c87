package dev.plainquery.sqlgen.planner.linking;

import dev.plainquery.sqlgen.planner.english.Scale;
import dev.plainquery.sqlgen.planner.linking.Item.Attribute;
import dev.plainquery.sqlgen.planner.linking.Item.Form;
import dev.plainquery.sqlgen.planner.linking.Item.Measure;
import dev.plainquery.sqlgen.planner.linking.Item.Word;
import dev.plainquery.sqlgen.planner.plan.Operator;
import dev.plainquery.sqlgen.planner.schema.ColumnGuide;
import dev.plainquery.sqlgen.planner.schema.Neighbourhood;
import dev.plainquery.sqlgen.planner.schema.TableGuide;
import dev.plainquery.sqlgen.planner.schema.Trade;
import dev.plainquery.sqlgen.planner.search.Choices.Option;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds adjectives of degree, and the numbers that they measure: "oldest", "cheaper", "how heavy". */
final class ScaleLinker {
    private static final double IMPLIED = 0.2;
    private static final double PER_LATER_NOUN = 0.3;
    private static final double PER_OTHER_WORD = 0.3;
    private static final Phrases DEGREES = degrees();

    private final Lattice lattice;
    private final Neighbourhood tables;
    private final Trade trade;

    ScaleLinker(Lattice lattice, Neighbourhood tables) {
        this.lattice = lattice;
        this.tables = tables;
        this.trade = new Trade(tables);
    }

    void link() {
        for (Phrases.Found found : DEGREES.findIn(lattice.tokens())) {
            Scale scale = Scale.ALL.get(Integer.parseInt(found.meaning().substring(1)));
            int degree = found.meaning().charAt(0) - '0';
            String text = lattice.text(found.start(), found.end());
            if (scale.general() && degree > 0) {
                lattice.add(
                        found.start(),
                        found.end(),
                        Term.Kind.PLAIN,
                        Sense.of(0, operator(degree, scale.rising(), text)));
            }
            double cost = IMPLIED;
            for (String noun : scale.nouns()) {
                Word operator = operator(degree, !noun.startsWith("-"), text);
                for (Option<Item> measured :
                        measured(noun.replace("-", ""), degree == 0 ? Form.SINGULAR : Form.IMPLIED)) {
                    Sense sense = degree == 1
                            ? Sense.of(cost + measured.cost(), measured.value(), operator)
                            : Sense.of(cost + measured.cost(), operator, measured.value());
                    lattice.add(
                            found.start(),
                            found.end(),
                            Term.Kind.COLUMN,
                            measured.value() instanceof Measure ? sense : sense.anchored());
                }
                cost += noun.endsWith("SALES") ? 2 * PER_LATER_NOUN : PER_LATER_NOUN;
            }
        }
    }

    private static Word operator(int degree, boolean rising, String text) {
        return switch (degree) {
            case 0 -> new Word(Symbol.ASK, "", text);
            case 1 -> new Word(Symbol.COMPARE, (rising ? Operator.OVER : Operator.UNDER).name(), text);
            default -> new Word(Symbol.HIGHEST, rising ? Word.UP : Word.DOWN, text);
        };
    }

    private List<Option<Item>> measured(String noun, Form form) {
        if (noun.equals("SALES")) {
            return trade.revenue().stream()
                    .map(total -> new Option<Item>(new Measure(total.value(), form), total.cost()))
                    .toList();
        }
        List<Option<Item>> measured = new ArrayList<>();
        for (TableGuide table : tables.tables()) {
            switch (noun) {
                case "DATE" ->
                    table.usualDates().forEach(date -> measured.add(new Option<>(Attribute.of(date, form), 0)));
                case "WORTH" ->
                    trade.worth(table)
                            .forEach(worth ->
                                    measured.add(new Option<>(new Attribute(Symbol.AMOUNT, worth, form, false), 0)));
                default ->
                    table.columns().stream()
                            .filter(column -> column.use() == ColumnGuide.Use.NUMBER || column.isTime())
                            .filter(column -> column.name().parts().stream()
                                    .anyMatch(part -> part.word().equals(noun)))
                            .forEach(column -> measured.add(new Option<>(
                                    Attribute.of(column, form),
                                    PER_OTHER_WORD
                                            * Math.max(
                                                    0, column.name().ownWords().size() - 1))));
            }
        }
        return measured;
    }

    /** Each phrase means its degree, as one digit, and then the number of its scale. */
    private static Phrases degrees() {
        Map<String, List<String>> meanings = new HashMap<>();
        for (int scale = 0; scale < Scale.ALL.size(); scale++) {
            List<String> degrees = Scale.ALL.get(scale).degrees();
            meanings.put("how " + degrees.get(0), List.of("0" + scale));
            meanings.put(degrees.get(1), List.of("1" + scale));
            meanings.put(degrees.get(2), List.of("2" + scale));
        }
        return new Phrases(meanings);
    }
}
