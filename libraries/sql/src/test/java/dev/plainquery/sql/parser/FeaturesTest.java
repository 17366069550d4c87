package dev.plainquery.sql.parser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.catalog.Column;
import dev.plainquery.sql.CaseFile;
import dev.plainquery.sql.dialect.CallForm;
import dev.plainquery.sql.dialect.Dialects;
import dev.plainquery.sql.dialect.Feature;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.dialect.Precedence;
import dev.plainquery.sql.dialect.Vocabulary;
import dev.plainquery.sql.render.SqlRenderer;
import dev.plainquery.sql.tree.Name;
import dev.plainquery.sql.tree.Part.RowLimit;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The syntax that PostgreSQL lacks, on made-up grammars that have it. */
class FeaturesTest {
    private static final CaseFile CASES = CaseFile.beside(FeaturesTest.class, "features.toml");
    private static final Grammar POSTGRES = Dialects.of("postgres").grammar();

    private static final Grammar BRACKETED = new MadeUpGrammar(
            "[%s]",
            EnumSet.of(
                    Feature.BRACKETED_NAMES,
                    Feature.TOP,
                    Feature.APPLY,
                    Feature.TRY_CAST,
                    Feature.ASSIGNED_ALIASES,
                    Feature.TEXT_ALIASES,
                    Feature.IMPLICIT_RECURSION));
    private static final Grammar BACKTICKED = new MadeUpGrammar(
            "`%s`",
            EnumSet.of(
                    Feature.BACKTICKED_NAMES,
                    Feature.BACKSLASH_ESCAPES,
                    Feature.HASH_COMMENTS,
                    Feature.LIMIT_WITH_COMMA,
                    Feature.INTERVAL_EXPRESSIONS,
                    Feature.WITH_ROLLUP,
                    Feature.CALLED_SYSTEM_VALUES,
                    Feature.BOOLEANS));

    @TestFactory
    Stream<DynamicTest> withBrackets() {
        return CASES.each("bracketed", entry -> assertRenders(BRACKETED, entry));
    }

    @TestFactory
    Stream<DynamicTest> withBackticks() {
        return CASES.each("backticked", entry -> assertRenders(BACKTICKED, entry));
    }

    @Test
    void refusesTableHints() {
        assertThatThrownBy(() -> new SqlParser(BRACKETED).query("SELECT a FROM t WITH (UPDLOCK)"))
                .hasMessageContaining("locks");
    }

    private static void assertRenders(Grammar grammar, JsonNode entry) {
        SqlParser parser = new SqlParser(grammar);
        String rendered =
                new SqlRenderer(grammar).render(parser.lenientQuery(entry.get(0).asText(), fix -> {}));

        assertThat(rendered.replaceAll("\n *", " "))
                .isEqualTo(entry.get(entry.size() - 1).asText());
        assertThat(new SqlRenderer(grammar).render(parser.query(rendered))).isEqualTo(rendered);
    }

    private record MadeUpGrammar(String quotes, Set<Feature> features) implements Grammar {
        private static final Vocabulary VOCABULARY = new Vocabulary(
                POSTGRES.vocabulary().reservedWords().stream()
                        .filter(word -> !word.equals("limit"))
                        .collect(Collectors.toSet()),
                Map.of(
                        "=",
                        Precedence.COMPARISON,
                        "<=>",
                        Precedence.COMPARISON,
                        "+",
                        Precedence.ADDITION,
                        "-",
                        Precedence.ADDITION,
                        "*",
                        Precedence.MULTIPLICATION,
                        "DIV",
                        Precedence.MULTIPLICATION,
                        "REGEXP",
                        Precedence.PATTERN,
                        "~",
                        Precedence.OTHER),
                Map.of(
                        "convert",
                        new CallForm(CallForm.Slot.TYPE, Map.of()),
                        "dateadd",
                        new CallForm(CallForm.Slot.WORD, Map.of())),
                Set.of("current_date"),
                Set.of(),
                Set.of(),
                Map.of(),
                Map.of(),
                Set.of(),
                Set.of());

        @Override
        public String identifier(String name) {
            return name.matches("\\w+") ? name : quotes.formatted(name);
        }

        @Override
        public String textLiteral(String text) {
            return "'" + text.replace("'", "''") + "'";
        }

        @Override
        public boolean has(Feature feature) {
            return features.contains(feature);
        }

        @Override
        public Vocabulary vocabulary() {
            return VOCABULARY;
        }

        @Override
        public String readName(String spelling, boolean quoted) {
            return spelling;
        }

        @Override
        public List<Name> builtInFunction(String name, @Nullable Column argument) {
            return Name.path(name);
        }

        @Override
        public RowLimit fence() {
            return RowLimit.of(Long.MAX_VALUE);
        }
    }
}
