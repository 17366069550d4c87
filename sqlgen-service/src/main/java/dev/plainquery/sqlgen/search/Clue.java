package dev.plainquery.sqlgen.search;

/** How strongly one word, or one value, of a question points at each table, by its place in the catalog. */
public final class Clue {
    private final float[] strengths;
    private final double weight;

    /**
     * A clue weighs the more, the fewer tables it points at: BM25's inverse document frequency, taken over all the
     * spellings of a word together.
     *
     * @param strengths from 0 to 1
     */
    public Clue(float[] strengths, double importance) {
        this.strengths = strengths;
        double pointedAt = 0;
        float strongest = Float.MIN_NORMAL;
        for (float strength : strengths) {
            pointedAt += strength;
            strongest = Math.max(strongest, strength);
        }
        weight = pointedAt == 0 ? 0 : importance * Math.log(1 + strengths.length / (pointedAt / strongest + 1));
    }

    public float strength(int table) {
        return strengths[table];
    }

    public float[] strengths() {
        return strengths.clone();
    }

    public double weight() {
        return weight;
    }
}
