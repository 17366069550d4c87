package dev.plainquery.gateway.signin;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;

/** The user that a backend asks for. */
public record OnBehalfOf(
        @Nullable String user,
        @Nullable String role,
        @Nullable ObjectNode attributes) {}
