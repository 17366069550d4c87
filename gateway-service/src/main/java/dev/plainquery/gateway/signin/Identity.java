package dev.plainquery.gateway.signin;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Caller;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who signed in.
 *
 * @param role null for a delegate key, which has no view of its own
 * @param actsAs the roles that a delegate key may ask as
 */
public record Identity(
        String principal, String name, @Nullable String role, ObjectNode attributes, List<String> actsAs) {
    static Identity administrator(String principal, String name) {
        return new Identity(principal, name, Caller.ADMINISTRATOR_ROLE, Json.MAPPER.createObjectNode(), List.of());
    }

    public boolean isAdministrator() {
        return Caller.ADMINISTRATOR_ROLE.equals(role);
    }

    public boolean actsForOthers() {
        return isAdministrator() || role == null;
    }

    /** What a key asked on behalf of its users stays within that key's reach. */
    public boolean reaches(String owner) {
        return owner.equals(principal) || owner.startsWith(ownerFor(""));
    }

    public String ownerFor(String user) {
        return new Caller(principal, name, user, "", null).owner();
    }
}
