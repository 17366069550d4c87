package dev.plainquery.intent.evidence;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.plainquery.catalog.access.View;

/** Keeps each view's vocabulary for as long as that view is in use. */
public final class Vocabularies {

    // Weak keys are compared by identity, and a view is a new instance whenever something in it changed.
    private final Cache<View, Vocabulary> byView =
            Caffeine.newBuilder().weakKeys().build();

    public Vocabulary of(View view) {
        return byView.get(view, Vocabulary::new);
    }
}
