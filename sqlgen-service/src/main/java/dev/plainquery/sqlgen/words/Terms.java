package dev.plainquery.sqlgen.words;

import java.util.Iterator;
import java.util.List;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;

/** Hands Lucene words that are split already, so that an index and its questions cannot be split differently. */
public final class Terms extends TokenStream {
    private static final int LONGEST_TERM = 200;

    private final CharTermAttribute attribute = addAttribute(CharTermAttribute.class);
    private final Iterator<String> words;

    public Terms(List<String> words) {
        this.words = words.iterator();
    }

    @Override
    public boolean incrementToken() {
        if (!words.hasNext()) {
            return false;
        }
        clearAttributes();
        String word = words.next();
        attribute.append(word, 0, Math.min(word.length(), LONGEST_TERM));
        return true;
    }
}
