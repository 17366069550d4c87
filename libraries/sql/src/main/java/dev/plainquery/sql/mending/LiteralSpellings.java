package dev.plainquery.sql.mending;

import dev.plainquery.events.query.Fix;
import dev.plainquery.sql.names.ResolvedQuery;
import dev.plainquery.sql.tree.Expression.Literal;

/** Gives a literal the case and accents of the stored value. One that is simply not there stays as asked. */
final class LiteralSpellings implements Pass {
    private final KnownValues values;

    LiteralSpellings(KnownValues values) {
        this.values = values;
    }

    @Override
    public void propose(ResolvedQuery resolved, Edits edits) {
        for (Comparison comparison : Comparison.in(resolved)) {
            if (comparison.value() instanceof Literal literal
                    && literal.isText()
                    && literal.value().codePoints().anyMatch(Character::isLetter)) {
                values.spelling(comparison, literal.value())
                        .filter(stored -> !stored.equals(literal.value()))
                        .ifPresent(stored -> {
                            edits.record(Fix.Kind.LITERAL, literal.value(), stored);
                            edits.change(literal, rebuilt -> Literal.text(stored));
                        });
            }
        }
    }
}
