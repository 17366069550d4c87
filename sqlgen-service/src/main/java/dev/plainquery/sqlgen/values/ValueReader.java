package dev.plainquery.sqlgen.values;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.plainquery.sqlgen.words.Token;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.CollectionStatistics;
import org.apache.lucene.search.DisjunctionMaxQuery;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.FuzzyQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.ScorerSupplier;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.Weight;
import org.apache.lucene.search.similarities.BM25Similarity;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.StringHelper;
import org.apache.lucene.util.automaton.CompiledAutomaton;
import org.jspecify.annotations.Nullable;

/** One unchanging state of a value index. */
final class ValueReader {
    /** BM25 without the statistics of the whole index, through which other tenants' rows would move a ranking. */
    static final BM25Similarity SIMILARITY = new BM25Similarity() {
        @Override
        protected float idf(long documentFrequency, long documentCount) {
            return 1;
        }

        @Override
        protected float avgFieldLength(CollectionStatistics statistics) {
            return 2;
        }
    };

    private static final int MOST_SPELLINGS = 50;
    private static final float MISSPELT_WEIGHT = 0.6f;

    private final DirectoryReader reader;
    private final IndexSearcher searcher;
    private final List<ColumnName> columns;
    private final Cache<String, Set<String>> spellings =
            Caffeine.newBuilder().maximumSize(20_000).executor(Runnable::run).build();

    private record Hit(float score, LeafReader leaf, int document, ColumnName column) {}

    ValueReader(DirectoryReader reader, List<ColumnName> columns) {
        this.reader = reader;
        this.columns = columns;
        searcher = new IndexSearcher(reader);
        searcher.setSimilarity(SIMILARITY);
        searcher.setQueryCache(null);
    }

    DirectoryReader lucene() {
        return reader;
    }

    /** The values whose words, in the singular and run together, are those of some phrase of the question. */
    Set<Candidate> wholeValues(List<Token> tokens, Predicate<ColumnName> wanted) throws IOException {
        Set<Candidate> found = new LinkedHashSet<>();
        for (LeafReaderContext context : reader.leaves()) {
            TermsEnum terms =
                    Terms.getTerms(context.reader(), ValueIndex.PHRASE).iterator();
            Set<BytesRef> read = new HashSet<>();
            for (int start = 0; start < tokens.size(); start++) {
                for (int end = start + 1; end <= tokens.size(); end++) {
                    BytesRef key = new BytesRef(Question.key(tokens.subList(start, end), Token::stem));
                    TermsEnum.SeekStatus status = terms.seekCeil(key);
                    if (status == TermsEnum.SeekStatus.END || !StringHelper.startsWith(terms.term(), key)) {
                        break;
                    }
                    if (status == TermsEnum.SeekStatus.FOUND && read.add(key)) {
                        readAll(context.reader(), terms.postings(null, PostingsEnum.NONE), wanted, found::add);
                    }
                }
            }
        }
        return found;
    }

    /** The indexed words that a word is, or may be a misspelling of. The first letter must be right. */
    Set<String> spellingsOf(String stem) {
        return spellings.get(stem, word -> {
            try {
                return readSpellings(word);
            } catch (IOException exception) {
                throw new UncheckedIOException(exception);
            }
        });
    }

    /** The best values that hold a word; those that also hold its neighbours, and short ones, come first. */
    List<Candidate> bestHolding(String stem, List<String> neighbours, Predicate<ColumnName> wanted, int most)
            throws IOException {
        BooleanQuery.Builder query = new BooleanQuery.Builder().add(anySpelling(stem), BooleanClause.Occur.MUST);
        neighbours.forEach(neighbour ->
                query.add(new TermQuery(new Term(ValueIndex.WORDS, neighbour)), BooleanClause.Occur.SHOULD));
        Weight weight = searcher.createWeight(searcher.rewrite(query.build()), ScoreMode.TOP_SCORES, 1);
        PriorityQueue<Hit> best = new PriorityQueue<>(Comparator.comparingDouble(Hit::score));
        for (LeafReaderContext context : reader.leaves()) {
            ScorerSupplier supplier = weight.scorerSupplier(context);
            if (supplier != null) {
                supplier.setTopLevelScoringClause();
                keepBest(context.reader(), supplier.get(Long.MAX_VALUE), wanted, best, most);
            }
        }
        List<Candidate> found = new ArrayList<>();
        for (Hit hit : best) {
            found.add(new Candidate(
                    hit.column(), value(DocValues.getBinary(hit.leaf(), ValueIndex.VALUE), hit.document())));
        }
        return found;
    }

    void forEachHolding(String stem, Predicate<ColumnName> wanted, Consumer<Candidate> action) throws IOException {
        for (String spelling : spellingsOf(stem)) {
            for (LeafReaderContext context : reader.leaves()) {
                PostingsEnum documents =
                        context.reader().postings(new Term(ValueIndex.WORDS, spelling), PostingsEnum.NONE);
                if (documents != null) {
                    readAll(context.reader(), documents, wanted, action);
                }
            }
        }
    }

    private Set<String> readSpellings(String word) throws IOException {
        Set<String> found = new TreeSet<>();
        if (reader.docFreq(new Term(ValueIndex.WORDS, word)) > 0) {
            found.add(word);
        }
        int edits = Question.editsAllowed(word);
        if (edits > 0 && reader.numDocs() > 0) {
            CompiledAutomaton near = FuzzyQuery.getFuzzyAutomaton(word, edits, 1, true);
            for (LeafReaderContext context : reader.leaves()) {
                TermsEnum terms = near.getTermsEnum(Terms.getTerms(context.reader(), ValueIndex.WORDS));
                for (BytesRef term = terms.next(); term != null && found.size() < MOST_SPELLINGS; term = terms.next()) {
                    found.add(term.utf8ToString());
                }
            }
        }
        return found;
    }

    private Query anySpelling(String stem) {
        return new DisjunctionMaxQuery(
                spellingsOf(stem).stream()
                        .<Query>map(spelling -> new BoostQuery(
                                new TermQuery(new Term(ValueIndex.WORDS, spelling)),
                                spelling.equals(stem) ? 1 : MISSPELT_WEIGHT))
                        .toList(),
                0);
    }

    private void keepBest(
            LeafReader leaf, Scorer scorer, Predicate<ColumnName> wanted, PriorityQueue<Hit> best, int most)
            throws IOException {
        NumericDocValues numbers = DocValues.getNumeric(leaf, ValueIndex.COLUMN);
        DocIdSetIterator documents = scorer.iterator();
        float toBeat = best.size() < most ? 0 : best.element().score();
        for (int document = documents.nextDoc();
                document != DocIdSetIterator.NO_MORE_DOCS;
                document = documents.nextDoc()) {
            float score = scorer.score();
            ColumnName column = score > toBeat ? liveColumn(leaf, numbers, document) : null;
            if (column != null && wanted.test(column)) {
                best.add(new Hit(score, leaf, document, column));
                if (best.size() > most) {
                    best.remove();
                    toBeat = best.element().score();
                    scorer.setMinCompetitiveScore(Math.nextUp(toBeat));
                }
            }
        }
    }

    private void readAll(
            LeafReader leaf, DocIdSetIterator documents, Predicate<ColumnName> wanted, Consumer<Candidate> action)
            throws IOException {
        NumericDocValues numbers = DocValues.getNumeric(leaf, ValueIndex.COLUMN);
        BinaryDocValues values = DocValues.getBinary(leaf, ValueIndex.VALUE);
        for (int document = documents.nextDoc();
                document != DocIdSetIterator.NO_MORE_DOCS;
                document = documents.nextDoc()) {
            ColumnName column = liveColumn(leaf, numbers, document);
            if (column != null && wanted.test(column)) {
                action.accept(new Candidate(column, value(values, document)));
            }
        }
    }

    private @Nullable ColumnName liveColumn(LeafReader leaf, NumericDocValues numbers, int document)
            throws IOException {
        Bits live = leaf.getLiveDocs();
        return (live == null || live.get(document)) && numbers.advanceExact(document)
                ? columns.get((int) numbers.longValue())
                : null;
    }

    private static String value(BinaryDocValues values, int document) throws IOException {
        return values.advanceExact(document) ? values.binaryValue().utf8ToString() : "";
    }
}
