package dev.plainquery.sql.dialect.jdbc;

import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.sql.RejectedSqlException;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.parser.Lexer;
import dev.plainquery.sql.parser.Token;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Part of the database wall, where the server cannot be made to take nothing but a query. It looks at tokens alone, so
 * it holds even if the parser or the renderer is wrong.
 */
public final class QueryGate {
    /** The standard's state for a write in a read-only transaction. */
    public static final String REFUSED = "25006";

    private final Grammar grammar;
    private final Set<String> refused;

    /** Reads {@code refused-tokens.txt} beside the grammar. */
    public QueryGate(Grammar grammar) {
        this.grammar = grammar;
        this.refused = DataFiles.words(grammar.getClass(), "refused-tokens.txt");
    }

    public void require(String sql) throws SQLException {
        List<Token> tokens = tokens(sql);
        if (Stream.of("SELECT", "WITH", "(").noneMatch(tokens.getFirst()::is)) {
            throw new SQLException("Only a query can be run.", REFUSED);
        }
        int end = 0;
        for (Token token : tokens) {
            // Some servers run what is in a comment, and rendered queries have none.
            if (!sql.substring(end, token.start()).isBlank()) {
                throw new SQLException("A query that is run cannot hold a comment.", REFUSED);
            }
            if (refused.contains(token.text()) && token.is(token.text())) {
                throw new SQLException("A query that is run cannot hold " + token.text() + ".", REFUSED);
            }
            end = token.end();
        }
    }

    private List<Token> tokens(String sql) throws SQLException {
        try {
            return Lexer.tokens(sql, grammar);
        } catch (RejectedSqlException malformed) {
            throw new SQLException("The text to run is not well formed.", REFUSED, malformed);
        }
    }
}
