package dev.plainquery.gateway.signin;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.query.Caller;
import dev.plainquery.gateway.http.Fields;
import dev.plainquery.store.redis.Attributes;
import jakarta.inject.Singleton;
import org.jspecify.annotations.Nullable;

/** Decides whose rules a request runs under, and leaves their attributes where the executor finds them. */
@Singleton
public final class Callers {
    private final Attributes attributes;
    private final Digests digests;

    public Callers(Attributes attributes, Digests digests) {
        this.attributes = attributes;
        this.digests = digests;
    }

    public Caller of(Identity identity) {
        if (identity.role() == null) {
            throw new FailureException(
                    ErrorCode.FORBIDDEN,
                    "A delegate key must say whom it asks for.",
                    "Send on_behalf_of with a user and one of the roles " + identity.actsAs() + ".");
        }
        return new Caller(identity.principal(), identity.name(), null, identity.role(), saved(identity.attributes()));
    }

    public Caller of(Identity identity, @Nullable OnBehalfOf behalf) {
        if (behalf == null) {
            return of(identity);
        }
        if (!identity.actsForOthers()) {
            throw new FailureException(
                    ErrorCode.FORBIDDEN, "Only an administrator or a delegate key may send on_behalf_of.");
        }
        String user = Fields.name("on_behalf_of.user", behalf.user());
        String role = Fields.name("on_behalf_of.role", behalf.role());
        requireMayActAs(identity, role);
        // What the key was given is not the sender's to widen.
        ObjectNode all = AttributeValues.checked(behalf.attributes());
        if (!identity.isAdministrator()) {
            all.setAll(identity.attributes());
        }
        return new Caller(identity.principal(), identity.name(), user, role, saved(all));
    }

    /** The caller of an earlier query as they stand now: a token may have brought another role since. */
    public Caller renewed(Identity identity, Caller earlier) {
        if (earlier.user() == null) {
            return of(identity);
        }
        requireMayActAs(identity, earlier.role());
        return earlier;
    }

    private static void requireMayActAs(Identity identity, String role) {
        if (!identity.isAdministrator() && !identity.actsAs().contains(role)) {
            throw new FailureException(ErrorCode.FORBIDDEN, "This key may not act as the role \"" + role + "\".");
        }
    }

    private @Nullable String saved(ObjectNode values) {
        if (values.isEmpty()) {
            return null;
        }
        String reference = digests.of("attributes", values);
        attributes.save(reference, values);
        return reference;
    }
}
