package dev.plainquery.sql.mending;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Table;
import dev.plainquery.events.query.Fix;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.parser.Lexer;
import dev.plainquery.sql.parser.Token;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Quotes names such as {@code Minutes Used} and {@code Dock-No}. Unquoted they do not parse as names, so this works on tokens. */
final class UnquotedNames {
    private static final Pattern SEVERAL_TOKENS = Pattern.compile("([\\p{L}_][\\p{L}\\p{N}_]*+)[^.$].*");

    private final Grammar grammar;
    private final Catalog catalog;

    private record Target(String name, Fix.Kind kind) {}

    UnquotedNames(Grammar grammar, Catalog catalog) {
        this.grammar = grammar;
        this.catalog = catalog;
    }

    String quote(String sql, Consumer<Fix> fixes) {
        Map<String, List<Target>> targets = targets(sql);
        if (targets.isEmpty()) {
            return sql;
        }
        List<Token> tokens = Lexer.tokens(sql, grammar);
        Set<Integer> ends = tokens.stream().map(Token::end).collect(Collectors.toSet());
        StringBuilder quoted = new StringBuilder();
        int copied = 0;
        for (Token token : tokens) {
            if (token.kind() != Token.Kind.WORD || token.start() < copied) {
                continue;
            }
            Optional<Target> match = targets.getOrDefault(token.text().toLowerCase(Locale.ROOT), List.of()).stream()
                    .filter(target -> sql.regionMatches(
                            true, token.start(), target.name(), 0, target.name().length()))
                    .filter(target ->
                            ends.contains(token.start() + target.name().length()))
                    .max(Comparator.comparingInt(target -> target.name().length()));
            if (match.isPresent()) {
                String identifier = grammar.identifier(match.get().name());
                quoted.append(sql, copied, token.start()).append(identifier);
                copied = token.start() + match.get().name().length();
                fixes.accept(new Fix(match.get().kind(), sql.substring(token.start(), copied), identifier));
            }
        }
        return quoted.append(sql, copied, sql.length()).toString();
    }

    /** By first word. */
    private Map<String, List<Target>> targets(String sql) {
        String text = sql.toLowerCase(Locale.ROOT);
        List<Table> tables = catalog.tables().stream()
                .filter(table -> text.contains(table.name().name().toLowerCase(Locale.ROOT)))
                .toList();
        Map<String, List<Target>> targets = new HashMap<>();
        add(
                targets,
                Fix.Kind.TABLE_NAME,
                tables.stream().map(table -> table.name().name()).toList());
        add(
                targets,
                Fix.Kind.COLUMN_NAME,
                tables.stream()
                        .flatMap(table -> table.columns().stream())
                        .map(Column::name)
                        .toList());
        return targets;
    }

    /** Where the first word is a name by itself, {@code unit price} may be that name with an alias. */
    private static void add(Map<String, List<Target>> targets, Fix.Kind kind, List<String> names) {
        Set<String> whole =
                names.stream().map(name -> name.toLowerCase(Locale.ROOT)).collect(Collectors.toSet());
        for (String name : names) {
            Matcher parts = SEVERAL_TOKENS.matcher(name.toLowerCase(Locale.ROOT));
            if (parts.matches() && !whole.contains(parts.group(1))) {
                targets.computeIfAbsent(parts.group(1), word -> new ArrayList<>())
                        .add(new Target(name, kind));
            }
        }
    }
}
