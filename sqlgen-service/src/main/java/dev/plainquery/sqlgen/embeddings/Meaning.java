package dev.plainquery.sqlgen.embeddings;

import org.apache.lucene.util.VectorUtil;

/** An embedding, kept in a byte for each dimension. */
public final class Meaning {
    private final byte[] components;
    private final float length;

    Meaning(float[] vector) {
        float largest = Float.MIN_NORMAL;
        for (float component : vector) {
            largest = Math.max(largest, Math.abs(component));
        }
        components = new byte[vector.length];
        for (int index = 0; index < vector.length; index++) {
            components[index] = (byte) Math.round(vector[index] / largest * Byte.MAX_VALUE);
        }
        length = (float) Math.sqrt(Math.max(1, VectorUtil.dotProduct(components, components)));
    }

    /** The cosine: 1 for the same meaning, about 0 for none in common. */
    public float likeness(Meaning other) {
        return VectorUtil.dotProduct(components, other.components) / (length * other.length);
    }
}
