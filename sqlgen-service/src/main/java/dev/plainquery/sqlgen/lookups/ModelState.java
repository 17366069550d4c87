package dev.plainquery.sqlgen.lookups;

import dev.plainquery.events.errors.Failure;
import dev.plainquery.events.query.Caller;
import dev.plainquery.model.Model;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Whether a model is set, and whether it answers.
 *
 * @param error why it does not; told to administrators only, since it may name the model's host
 */
public record ModelState(
        boolean configured,
        boolean reachable,
        @Nullable String name,
        @Nullable Failure error) {
    static ModelState of(Optional<Model> model, Caller caller) {
        return model.map(set -> {
                    Optional<Failure> failure = set.probe();
                    return new ModelState(
                            true,
                            failure.isEmpty(),
                            set.name(),
                            failure.filter(any -> caller.isAdministrator()).orElse(null));
                })
                .orElse(new ModelState(false, false, null, null));
    }
}
