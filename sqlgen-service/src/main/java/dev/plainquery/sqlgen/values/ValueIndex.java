package dev.plainquery.sqlgen.values;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.Table;
import dev.plainquery.events.requests.ValueLookup;
import dev.plainquery.sqlgen.words.Terms;
import dev.plainquery.sqlgen.words.Token;
import dev.plainquery.sqlgen.words.Tokens;
import dev.plainquery.store.connections.StoredValues.ColumnValues;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.lucene.document.BinaryDocValuesField;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.index.Term;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.util.BytesRef;

/**
 * One connection's stored values, in a Lucene index on the heap. One thread changes it at a time; finders go on reading
 * the state that they were made from.
 */
public final class ValueIndex {
    static final String PHRASE = "phrase";
    static final String WORDS = "words";
    static final String VALUE = "value";
    static final String COLUMN = "column";
    private static final String SOURCE = "source";
    private static final int LONGEST_VALUE = 500;
    private static final FieldType WORDS_TYPE = new FieldType();

    static {
        WORDS_TYPE.setIndexOptions(IndexOptions.DOCS_AND_FREQS);
        WORDS_TYPE.freeze();
    }

    private final IndexWriter writer;
    private final List<ColumnName> columns = new ArrayList<>();
    private final Map<ColumnName, Integer> numbers = new HashMap<>();
    private final Map<ColumnName, List<String>> labels = new HashMap<>();
    private volatile ValueReader reader;

    public ValueIndex() {
        try {
            writer = new IndexWriter(
                    new ByteBuffersDirectory(),
                    new IndexWriterConfig()
                            .setSimilarity(ValueReader.SIMILARITY)
                            .setMergeScheduler(new SerialMergeScheduler())
                            .setRAMBufferSizeMB(64)
                            .setUseCompoundFile(false));
            reader = new ValueReader(DirectoryReader.open(writer), List.of());
        } catch (IOException exception) {
            throw new UncheckedIOException(exception);
        }
    }

    /** Replaces one column's values. Finders see that after {@link #publish}. */
    public void replace(ColumnValues changed) {
        write("rows", new ColumnName(changed.table(), changed.column()), changed.values());
    }

    /** Brings the labels of enums up to date, and lets new finders see every change so far. */
    public void publish(Catalog catalog) {
        for (Table table : catalog.tables()) {
            for (Column column : table.columns()) {
                ColumnName name = new ColumnName(table.name(), column.name());
                if (!column.enumLabels().equals(labels.getOrDefault(name, List.of()))) {
                    labels.put(name, column.enumLabels());
                    write("labels", name, column.enumLabels());
                }
            }
        }
        try {
            // The reader before is on the heap alone, and is collected once its last finder is done.
            DirectoryReader changed = DirectoryReader.openIfChanged(reader.lucene(), writer);
            if (changed != null) {
                reader = new ValueReader(changed, List.copyOf(columns));
            }
        } catch (IOException exception) {
            throw new UncheckedIOException(exception);
        }
    }

    /** @param lookup asks the database, as the caller, about values that the index cannot vouch for */
    public ValueFinder finder(SearchableColumns searchable, Function<ValueLookup, ValueLookup.Found> lookup) {
        ValueReader current = reader;
        return question -> new ValueSearch(current, searchable, question).run(lookup);
    }

    private void write(String source, ColumnName column, List<String> values) {
        boolean known = numbers.containsKey(column);
        int number = numbers.computeIfAbsent(column, name -> {
            columns.add(name);
            return columns.size() - 1;
        });
        try {
            if (known) {
                writer.deleteDocuments(new Term(SOURCE, source + number));
            }
            for (String value : values) {
                List<Token> tokens = value.length() > LONGEST_VALUE ? List.of() : Tokens.of(value);
                if (!tokens.isEmpty()) {
                    writer.addDocument(List.of(
                            new StringField(SOURCE, source + number, Field.Store.NO),
                            new StringField(PHRASE, Question.key(tokens, Token::stem), Field.Store.NO),
                            new Field(
                                    WORDS,
                                    new Terms(tokens.stream().map(Token::stem).toList()),
                                    WORDS_TYPE),
                            new NumericDocValuesField(COLUMN, number),
                            new BinaryDocValuesField(VALUE, new BytesRef(value))));
                }
            }
        } catch (IOException exception) {
            throw new UncheckedIOException(exception);
        }
    }
}
