package dev.plainquery.sql.dialect.engine;

import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.Failure;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.util.Optional;
import javax.net.ssl.SSLException;

/** The reasons for not reaching a server that are the same for every driver. */
public final class NetworkFailures {
    private NetworkFailures() {}

    /** Empty when the network was not the cause. */
    public static Optional<Failure> explain(Throwable exception, String host, int port) {
        String place = host + " on port " + port;
        for (Throwable cause = exception; cause != null; cause = cause.getCause()) {
            if (cause instanceof UnknownHostException) {
                return failure("The host \"" + host + "\" is not known.", "Check db_host.");
            }
            if (cause instanceof SocketTimeoutException) {
                return failure(
                        "There was no answer from " + place + ".",
                        "Check db_host, db_port, db_type and any firewall between.");
            }
            if (cause instanceof SSLException) {
                return failure(
                        "TLS could not be set up with " + place + ": " + cause.getMessage(),
                        "If the server has a private authority, give its certificate as tls_ca.");
            }
            if (cause instanceof SocketException) {
                return failure(
                        "The connection to " + place + " was refused or broken off.",
                        "Check db_host and db_port, and that the database is running.");
            }
        }
        return Optional.empty();
    }

    private static Optional<Failure> failure(String message, String hint) {
        return Optional.of(new Failure(ErrorCode.CONNECTION_FAILED, message, hint));
    }
}
