package dev.plainquery.sqlgen.planner.linking;

import dev.plainquery.sqlgen.planner.linking.Item.Entity;
import dev.plainquery.sqlgen.planner.linking.Item.Form;
import dev.plainquery.sqlgen.planner.plan.JoinTree.Step;
import dev.plainquery.sqlgen.planner.schema.Name;
import dev.plainquery.sqlgen.planner.schema.Neighbourhood;
import dev.plainquery.sqlgen.planner.schema.TableGuide;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the tables that a question names, by their own names or by the roles that foreign keys give them. */
final class TableLinker {
    private static final double FAR_BEHIND = 0.7;
    private static final double BRIDGE = 1.3;
    private static final double EXTENSION = 0.5;
    private static final double ROLE = 0.1;
    private static final double NEEDED_PREPOSITION = 1.5;
    private static final int WORDS_TO_A_PLACE = 3;

    private final Lattice lattice;
    private final NameMatcher matcher;
    private final Neighbourhood tables;

    private record Named(TableGuide table, NameMatch match, double cost) {}

    TableLinker(Lattice lattice, NameMatcher matcher, Neighbourhood tables) {
        this.lattice = lattice;
        this.matcher = matcher;
        this.tables = tables;
    }

    void link() {
        List<Named> found = tables.tables().stream()
                .flatMap(table -> table.names().stream()
                        .flatMap(name -> matcher.find(name).stream())
                        .filter(match -> match.saysSomething() && !saysOnlyName(match))
                        .map(match -> new Named(table, match, match.cost() + standing(table))))
                .toList();
        for (Named named : found) {
            if (!isOutdone(named, found) && !isItsOwnColumn(named)) {
                TableGuide table = named.table();
                Form form = named.match().form(lattice);
                Sense sense = Sense.of(named.cost(), new Entity(table.name(), form, null));
                named.match()
                        .offer(
                                lattice,
                                Term.Kind.ENTITY,
                                sense.worded(form == Form.PLURAL ? table.plural() : table.singular()));
            }
        }
        tables.tables().stream()
                .flatMap(table -> table.roles().stream())
                .filter(role -> tables.contains(role.key().to()))
                .forEach(this::linkRole);
    }

    /** Everything has "names", so the word is never short for a table of street names. */
    private static boolean saysOnlyName(NameMatch match) {
        return !match.isWhole()
                && match.said().stream().allMatch(part -> part.word().equals("name"));
    }

    /** "Orders" is never short for "order items" where there is a table of orders. */
    private static boolean isOutdone(Named named, List<Named> all) {
        return all.stream()
                .anyMatch(other -> other.match().start() == named.match().start()
                        && other.match().end() == named.match().end()
                        && other.cost() < named.cost() - FAR_BEHIND);
    }

    /** In a table of country languages, "language" is the column of that name. */
    private boolean isItsOwnColumn(Named named) {
        String word = lattice.tokens().get(named.match().start()).singular();
        return named.cost() > FAR_BEHIND
                && named.table().columns().stream()
                        .anyMatch(column -> column.name().joined().equals(word));
    }

    /** A table gives way to those whose names it only strings together, and to one whose rows it only extends. */
    private double standing(TableGuide table) {
        Set<String> parents = tables.stepsFrom(table.name()).stream()
                .filter(Step::isForward)
                .map(step -> tables.schema().guide(step.to()).singular())
                .collect(Collectors.toSet());
        if (parents.size() > 1 && Arrays.stream(table.singular().split(" ")).allMatch(parents::contains)) {
            return BRIDGE;
        }
        return table.key().size() == 1 && table.refersBy(table.key().getFirst()) ? EXTENSION : 0;
    }

    private void linkRole(TableGuide.Role role) {
        // Where a key has a twin, a word for its role is there to tell them apart, whatever else it could mean.
        boolean needed = tables.needsNaming(role.key())
                && lattice.terms().anyMatch(term -> term.isNounFor(role.key().from()));
        for (NameMatch match : matcher.find(role.name())) {
            boolean preposition = Name.isGlue(lattice.word(match.start()));
            boolean believable = match.saysSomething()
                    && !lattice.isSurely(match.start(), match.end(), Term.Kind.ENTITY)
                    && (!preposition || (needed && precedesAPlace(match)));
            if (believable) {
                double cost = needed ? match.cost() / 2 - (preposition ? NEEDED_PREPOSITION : 0) : match.cost() + ROLE;
                Sense sense = Sense.of(cost, new Entity(role.key().to(), match.form(lattice), role.key()));
                match.offer(
                        lattice,
                        Term.Kind.ENTITY,
                        sense.worded(String.join(" ", role.name().ownWords())));
            }
        }
    }

    private boolean precedesAPlace(NameMatch match) {
        return lattice.tokens().stream()
                .skip(match.end())
                .limit(WORDS_TO_A_PLACE)
                .anyMatch(token -> token.capitalised() || token.kind() == Token.Kind.QUOTED);
    }
}
