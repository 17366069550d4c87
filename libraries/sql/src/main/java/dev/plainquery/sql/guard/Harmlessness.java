package dev.plainquery.sql.guard;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Column;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.SqlErrorKind;
import dev.plainquery.sql.RejectedSqlException;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.dialect.Vocabulary;
import dev.plainquery.sql.tree.Expression.Binary;
import dev.plainquery.sql.tree.Expression.Call;
import dev.plainquery.sql.tree.Expression.Quantified;
import dev.plainquery.sql.tree.Expression.SpecialCall;
import dev.plainquery.sql.tree.Expression.SystemValue;
import dev.plainquery.sql.tree.Expression.Unary;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Node;
import dev.plainquery.sql.tree.Part.TypeName;
import dev.plainquery.sql.tree.Trees;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Refuses every function, operator and type that is not known to be harmless. */
final class Harmlessness {
    private static final Pattern TYPE_DECORATION = Pattern.compile("\\(.*\\)|\\[]|\"");

    private final Grammar grammar;
    private final Vocabulary vocabulary;
    private final Catalog catalog;
    private final Set<String> extras;

    Harmlessness(Grammar grammar, Catalog catalog, Set<String> extraFunctions) {
        this.grammar = grammar;
        this.vocabulary = grammar.vocabulary();
        this.catalog = catalog;
        this.extras = extraFunctions.stream()
                .flatMap(name -> Stream.of(name, grammar.readName(name, false)))
                .map(grammar::nameKey)
                .collect(Collectors.toUnmodifiableSet());
    }

    void require(Node root) {
        Set<List<Name>> typesSeen = new HashSet<>();
        Trees.walk(root, node -> {
            switch (node) {
                case Call call
                when !isBuiltIn(call) && !isExtra(call.name()) -> throw refusal("Function", Name.spell(call.name()));
                case SpecialCall call -> requireFunction(call.name());
                case SystemValue value -> requireFunction(value.keyword().toLowerCase(Locale.ROOT));
                case Unary unary -> requireOperator(unary.operator());
                case Binary binary -> requireOperator(binary.operator());
                case Quantified quantified -> requireOperator(quantified.operator());
                case TypeName type when typesSeen.add(type.name()) -> requireType(type);
                default -> {}
            }
            return true;
        });
    }

    /** A name that an administrator has listed means the team's own function, even if a built-in one shares it. */
    boolean isBuiltIn(Call call) {
        return vocabulary.harmlessFunctions().contains(call.simpleName())
                && isSystemName(call.name())
                && !isExtra(call.name());
    }

    private boolean isSystemName(List<Name> name) {
        return name.size() == 1
                || name.equals(grammar.builtInFunction(name.getLast().lowerCase(), null));
    }

    private boolean isExtra(List<Name> name) {
        return !extras.isEmpty() && spellings(name).map(grammar::nameKey).anyMatch(extras::contains);
    }

    /** With and without the default schema. */
    private Stream<String> spellings(List<Name> name) {
        String dotted = name.stream().map(Name::value).collect(Collectors.joining("."));
        String prefix = catalog.defaultSchema() + ".";
        if (name.size() == 1) {
            return dotted.contains(".") ? Stream.empty() : Stream.of(dotted, prefix + dotted);
        }
        return name.size() == 2 && dotted.startsWith(prefix)
                ? Stream.of(dotted, name.getLast().value())
                : Stream.of(dotted);
    }

    private void requireFunction(String name) {
        if (!vocabulary.harmlessFunctions().contains(name) && !extras.contains(name)) {
            throw refusal("Function", name);
        }
    }

    private void requireOperator(String operator) {
        boolean keyword = Character.isLetter(operator.charAt(0));
        if (!keyword && !vocabulary.operators().containsKey(operator) && !extras.contains(operator)) {
            throw refusal("Operator", operator);
        }
    }

    private void requireType(TypeName type) {
        Name last = type.name().getLast();
        String name = last.quoted() ? grammar.nameKey(last.value()) : last.lowerCase();
        boolean builtIn = vocabulary.harmlessTypes().contains(name) && isSystemName(type.name());
        if (!builtIn && !isExtra(type.name()) && (vocabulary.refusedTypes().contains(name) || !isColumnType(type))) {
            throw refusal("Type", Name.spell(type.name()));
        }
    }

    private boolean isColumnType(TypeName type) {
        List<String> spellings = spellings(type.name()).toList();
        return catalog.tables().stream()
                .flatMap(table -> table.columns().stream())
                .map(Column::databaseType)
                .distinct()
                .anyMatch(stored ->
                        spellings.contains(TYPE_DECORATION.matcher(stored).replaceAll("")));
    }

    private static RejectedSqlException refusal(String what, String name) {
        return RejectedSqlException.of(
                SqlErrorKind.UNKNOWN_FUNCTION,
                ErrorCode.UNSAFE_SQL,
                what + " \"" + name + "\" does not exist, or is not known to be harmless.",
                "Use one that is built into this database. An administrator can allow others in the connection's extra_functions.",
                List.of(name));
    }
}
