package dev.plainquery.sqlgen.embeddings;

import java.util.List;

/** Turns texts into vectors that lie close together when the texts mean much the same. */
public interface Embedder {
    /** One vector for each text, in order. */
    List<float[]> embed(List<String> texts);
}
