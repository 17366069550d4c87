package dev.plainquery.intent.evidence;

/**
 * How much of a message a catalog accounts for. Each count is of words, and no word is counted twice.
 *
 * @param tables words that name a table or a term of the glossary
 * @param values words that are, or are part of, a stored value
 * @param described words found only in descriptions, or that are a name misspelt
 * @param unknown content words that the catalog lacks
 * @param namesValue whether a value other than a place was written as a name: with a capital, or in several words
 */
public record Evidence(int tables, int columns, int values, int described, int unknown, boolean namesValue) {

    public int known() {
        return tables + columns + values + described;
    }

    /** A value alone proves little: "Australia" is in a column of countries, and its capital is not. */
    public boolean pointsToData() {
        return tables > 0
                || (columns > 0 && (known() >= unknown || values > 0))
                || (known() > 0 && unknown == 0)
                || known() >= unknown + 2;
    }
}
