package dev.plainquery.sql.dialect;

/** A trait of syntax that only some databases have. */
public enum Feature {
    /** {@code "name"}; without this, double quotes enclose text. */
    DOUBLE_QUOTED_NAMES,
    BRACKETED_NAMES,
    BACKTICKED_NAMES,
    /** Names match whatever their letter case. */
    CASELESS_NAMES,
    /** {@code E'..'}, {@code U&'..'} and {@code $tag$..$tag$}. */
    EXTENDED_STRINGS,
    /** A backslash escapes the next character in every string. */
    BACKSLASH_ESCAPES,
    NESTED_COMMENTS,
    /** {@code #} starts a comment, and {@code --} does so only before white space. */
    HASH_COMMENTS,
    /** Any run of operator characters is one operator. */
    CUSTOM_OPERATORS,
    /** {@code ARRAY[..]} and subscripts. */
    ARRAYS,
    /** {@code x::type} */
    POSTFIX_CASTS,
    TRY_CAST,
    /** {@code TRUE} and {@code FALSE}; without this, they are written as 1 and 0. */
    BOOLEANS,
    /** {@code INTERVAL n DAY}, where the amount need not be a string. */
    INTERVAL_EXPRESSIONS,
    /** {@code SELECT TOP n}, in place of {@code LIMIT}. */
    TOP,
    /** {@code LIMIT skipped, count} */
    LIMIT_WITH_COMMA,
    /** {@code SELECT expression AS 'alias'} */
    TEXT_ALIASES,
    /** {@code CURRENT_DATE()} beside {@code CURRENT_DATE}. */
    CALLED_SYSTEM_VALUES,
    /** {@code SELECT alias = expression} */
    ASSIGNED_ALIASES,
    /** {@code GROUP BY a, b WITH ROLLUP}, in place of {@code ROLLUP (a, b)}. */
    WITH_ROLLUP,
    /** {@code CROSS APPLY} and {@code OUTER APPLY}. */
    APPLY,
    /** A common table may read itself with no {@code RECURSIVE}, a keyword that the database lacks. */
    IMPLICIT_RECURSION,
    /** {@code HAVING}, and expressions in {@code GROUP BY} and {@code ORDER BY}, may use the aliases of outputs. */
    ALIASES_IN_EXPRESSIONS,
    /** A relation's name is a value, and {@code value.f} calls the function {@code f} if there is no such field. */
    ROW_VALUES,
    /** A list in parentheses after a table's alias holds hints, and not names of columns. */
    BARE_TABLE_HINTS,
    /** A name of more than two parts reaches another database or server. */
    REMOTE_NAMES,
    /** A common table may be out of sight where the standard has it in sight, and a table of its name is then read. */
    NARROW_COMMON_TABLE_SCOPE,
    /** A constant that does not fit the column it is compared with fails only when a row reaches the comparison. */
    LATE_CONVERSIONS,
    /** The optimizer may compute a query's expressions on rows that a subquery's conditions go on to drop. */
    EARLY_EXPRESSIONS
}
