package dev.plainquery.testing;

import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.parser.ParseException;

/** A second opinion on Transact-SQL, from a parser that shares nothing with Plainquery's. It knows grammar only. */
public final class TransactSql {
    private TransactSql() {}

    public static void requireWellFormed(String sql) {
        try {
            if (CCJSqlParserUtil.newParser(sql)
                            .withSquareBracketQuotation(true)
                            .withAllowComplexParsing(false)
                            .Statements()
                            .size()
                    != 1) {
                throw new AssertionError("Not one statement: " + sql);
            }
        } catch (ParseException malformed) {
            throw new AssertionError(sql, malformed);
        }
    }
}
