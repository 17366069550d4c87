package dev.plainquery.executor.database;

import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.json.Json;
import dev.plainquery.executor.ExecutorSettings;
import dev.plainquery.sql.dialect.engine.Address;
import dev.plainquery.sql.dialect.engine.Login;
import dev.plainquery.store.Store;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jdbi.v3.core.Handle;

/** The part of a connection's row that says how to sign in. */
@Singleton
public final class CredentialStore {
    private final Store store;
    private final Sealer sealer;
    private final Optional<Sealer> previousSealer;

    private record Sealed(UUID id, String databaseType, String address, String password) {}

    public CredentialStore(Store store, ExecutorSettings settings) {
        this.store = store;
        this.sealer = new Sealer(settings.sealingKey());
        this.previousSealer = settings.previousSealingKey().map(Sealer::new);
    }

    /** Creates the connection at catalog version 0, or gives the one of this name new credentials. Returns its id. */
    public UUID save(Handle handle, String name, Credentials credentials, Login login) {
        String address = Json.write(credentials.address());
        return handle.select(
                        """
                        INSERT INTO connections
                          (id, name, database_type, default_schema, address, sealed_password, can_write, settings, catalog_version)
                        VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0)
                        ON CONFLICT (name) DO UPDATE SET
                          database_type = excluded.database_type, default_schema = excluded.default_schema,
                          address = excluded.address, sealed_password = excluded.sealed_password, can_write = excluded.can_write
                        RETURNING id
                        """,
                        UUID.randomUUID(),
                        name,
                        credentials.databaseType(),
                        login.defaultSchema(),
                        address,
                        sealer.seal(credentials.password(), address),
                        login.canWrite(),
                        Json.write(ConnectionSettings.DEFAULTS))
                .mapTo(UUID.class)
                .one();
    }

    /** Needs no sealing key. Empty when the connection has been deleted. */
    public Optional<Address> address(UUID id) {
        return sealed("WHERE id = ?", id).stream().findFirst().map(row -> Json.read(row.address(), Address.class));
    }

    Credentials of(UUID id) {
        Sealed row = sealed("WHERE id = ?", id).stream()
                .findFirst()
                .orElseThrow(() -> new FailureException(ErrorCode.NOT_FOUND, "The connection has been deleted."));
        String password = sealer.open(row.password(), row.address())
                .or(() -> underPreviousKey(row))
                .orElseThrow(() -> new FailureException(
                        ErrorCode.DATABASE_UNAVAILABLE,
                        "The connection's password was sealed with another key.",
                        "Set PLAINQUERY_SEALING_KEY to the key that it was connected under, or connect it again."));
        return new Credentials(row.databaseType(), Json.read(row.address(), Address.class), password);
    }

    @Startup
    void finishKeyRotation() {
        for (Sealed row : sealed("")) {
            underPreviousKey(row)
                    .ifPresent(password -> store.jdbi()
                            .useHandle(handle -> handle.execute(
                                    "UPDATE connections SET sealed_password = ? WHERE id = ? AND sealed_password = ?",
                                    sealer.seal(password, row.address()),
                                    row.id(),
                                    row.password())));
        }
    }

    private Optional<String> underPreviousKey(Sealed row) {
        return previousSealer.flatMap(previous -> previous.open(row.password(), row.address()));
    }

    private List<Sealed> sealed(String condition, Object... arguments) {
        return store.jdbi()
                .withHandle(handle -> handle.select(
                                "SELECT id, database_type, address, sealed_password FROM connections " + condition,
                                arguments)
                        .map((row, context) -> new Sealed(
                                row.getObject(1, UUID.class), row.getString(2), row.getString(3), row.getString(4)))
                        .list());
    }
}
