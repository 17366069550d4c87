package dev.plainquery.sqlgen.search;

import dev.plainquery.sqlgen.words.Terms;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.LogDocMergePolicy;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.similarities.BM25Similarity;
import org.apache.lucene.store.ByteBuffersDirectory;

/** BM25 over numbered documents, a word at a time. A word's rarity is left to {@link Clue}. */
final class WordIndex {
    private static final float SHARE_OF_LESSER_MATCH = 0.15f;
    private static final BM25Similarity SIMILARITY = new BM25Similarity(0.6f, 0.6f) {
        @Override
        protected float idf(long documentFrequency, long documentCount) {
            return 1;
        }
    };

    private final IndexSearcher searcher;
    private final Map<String, Float> fieldWeights;

    /** @param documents each a field's words by its name */
    WordIndex(Map<String, Float> fieldWeights, Stream<Map<String, List<String>>> documents) {
        this.fieldWeights = new TreeMap<>(fieldWeights);
        ByteBuffersDirectory directory = new ByteBuffersDirectory();
        // This policy merges only neighbouring segments, so documents keep their numbers.
        IndexWriterConfig configuration = new IndexWriterConfig()
                .setSimilarity(SIMILARITY)
                .setMergePolicy(new LogDocMergePolicy())
                .setMergeScheduler(new SerialMergeScheduler());
        try (IndexWriter writer = new IndexWriter(directory, configuration)) {
            for (Iterator<Map<String, List<String>>> each = documents.iterator(); each.hasNext(); ) {
                writer.addDocument(each.next().entrySet().stream()
                        .map(field -> new Field(field.getKey(), new Terms(field.getValue()), TextField.TYPE_NOT_STORED))
                        .toList());
            }
            writer.commit();
            searcher = new IndexSearcher(DirectoryReader.open(directory));
        } catch (IOException exception) {
            throw new UncheckedIOException(exception);
        }
        searcher.setSimilarity(SIMILARITY);
        searcher.setQueryCache(null);
    }

    /** For each document, from 0 to 1, how well it matches a word in any of its weighted spellings. */
    float[] strengths(Map<String, Float> spellings) {
        float[] strengths = new float[searcher.getIndexReader().maxDoc()];
        fieldWeights.forEach((field, fieldWeight) -> spellings.forEach(
                (spelling, weight) -> add(new Term(field, spelling), fieldWeight * weight, strengths)));
        return strengths;
    }

    private void add(Term term, float weight, float[] strengths) {
        try {
            var query = searcher.createWeight(new TermQuery(term), ScoreMode.COMPLETE, weight);
            for (LeafReaderContext leaf : searcher.getLeafContexts()) {
                Scorer scorer = query.scorer(leaf);
                DocIdSetIterator documents = scorer == null ? DocIdSetIterator.empty() : scorer.iterator();
                while (documents.nextDoc() != DocIdSetIterator.NO_MORE_DOCS && scorer != null) {
                    int number = leaf.docBase + documents.docID();
                    float better = Math.max(strengths[number], scorer.score());
                    float lesser = Math.min(strengths[number], scorer.score());
                    strengths[number] = better + SHARE_OF_LESSER_MATCH * lesser * (1 - better);
                }
            }
        } catch (IOException exception) {
            throw new UncheckedIOException(exception);
        }
    }
}
