package dev.plainquery.events.query;

import org.jspecify.annotations.Nullable;

/**
 * Whose rules a query runs under.
 *
 * @param principal who signed in: {@code key:<id>}, {@code oidc:<subject>} or {@code local}
 * @param name the principal in words, for the audit trail
 * @param user the user on whose behalf the principal asks
 * @param attributesReference where Redis holds the attributes; equal attributes have equal references
 */
public record Caller(
        String principal,
        String name,
        @Nullable String user,
        String role,
        @Nullable String attributesReference) {
    public static final String ADMINISTRATOR_ROLE = "admin";

    /** Plainquery itself, for work that nobody asked for, and the one user of an instance with no sign-in. */
    public static final Caller LOCAL = new Caller("local", "local", null, ADMINISTRATOR_ROLE, null);

    public boolean isAdministrator() {
        return role.equals(ADMINISTRATOR_ROLE);
    }

    /** Who owns this caller's queries, conversations and private lessons. */
    public String owner() {
        return user == null ? principal : principal + "\n" + user;
    }

    /** Equal for two callers exactly when one policy shows them the same rows. */
    public String viewKey() {
        return isAdministrator() || attributesReference == null ? role : role + "\n" + attributesReference;
    }
}
