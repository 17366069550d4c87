package dev.plainquery.gateway.signin;

/** Who may call an endpoint. */
public enum Audience {
    /** No sign-in. */
    ANYONE,
    /** Everyone who signed in, delegate keys included. */
    ASKERS,
    /** Everyone who has a role. The role's policy decides what they get. */
    ROLES,
    ADMINISTRATORS
}
