package dev.plainquery.sql.dialect.engine;

import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.Failure;
import org.jspecify.annotations.Nullable;

/** The words for a refused sign-in, which are the same whatever refused it. */
public final class SignInFailures {
    private SignInFailures() {}

    public static Failure wrongPassword(Address address) {
        return of(
                "The password for \"" + address.user() + "\" is wrong, or there is no such user.",
                "Check db_user and db_password.");
    }

    public static Failure closedDatabase(Address address) {
        return of(
                "The database \"" + address.database() + "\" does not exist, or this login may not use it.",
                "Check db_name.");
    }

    public static Failure other(@Nullable String said) {
        return of("The database could not be opened: " + said, "Check db_type, db_port, db_password and tls_mode.");
    }

    public static Failure of(String message, String hint) {
        return new Failure(ErrorCode.CONNECTION_FAILED, message, hint);
    }
}
