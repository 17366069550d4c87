package dev.plainquery.gateway.signin;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Caller;
import dev.plainquery.gateway.http.Fields;
import dev.plainquery.store.Store;
import jakarta.inject.Singleton;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;

/** Keys, of which only a hash is kept. Each use reads the store, so a revocation holds at once on every gateway. */
@Singleton
final class ApiKeys {
    static final String PREFIX = "pq_";
    private static final int SECRET_BYTES = 32;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final Store store;

    record NewKey(
            @Nullable String name,
            @Nullable String role,
            @Nullable List<String> actsAs,
            @Nullable ObjectNode attributes) {}

    record Key(
            UUID id,
            String name,
            @Nullable String role,
            List<String> actsAs,
            ObjectNode attributes,
            Instant createdAt) {}

    record Issued(Key key, String secret) {}

    ApiKeys(Store store) {
        this.store = store;
    }

    Issued issue(NewKey wanted) {
        Key key = checked(wanted);
        byte[] random = new byte[SECRET_BYTES];
        RANDOM.nextBytes(random);
        String secret = PREFIX + Base64.getUrlEncoder().withoutPadding().encodeToString(random);
        store.jdbi()
                .useHandle(handle -> handle.createUpdate("""
                        INSERT INTO api_keys (id, name, secret_hash, role, acts_as, attributes, created_at)
                        VALUES (:id, :name, :hash, :role, :actsAs, :attributes, :createdAt)
                        """)
                        .bind("id", key.id())
                        .bind("name", key.name())
                        .bind("hash", hash(secret))
                        .bind("role", key.role())
                        .bindArray("actsAs", String.class, key.actsAs())
                        .bind("attributes", Json.write(key.attributes()))
                        .bind("createdAt", key.createdAt())
                        .execute());
        return new Issued(key, secret);
    }

    List<Key> all() {
        return store.jdbi()
                .withHandle(handle -> handle.select("SELECT * FROM api_keys ORDER BY created_at, id")
                        .map(ApiKeys::key)
                        .list());
    }

    /** False when there is no such key. */
    boolean revoke(UUID id) {
        return store.jdbi().withHandle(handle -> handle.execute("DELETE FROM api_keys WHERE id = ?", id)) > 0;
    }

    Optional<Identity> holderOf(String secret) {
        return store.jdbi()
                .withHandle(handle -> handle.select("SELECT * FROM api_keys WHERE secret_hash = ?", hash(secret))
                        .map(ApiKeys::key)
                        .findOne())
                .map(key -> new Identity("key:" + key.id(), key.name(), key.role(), key.attributes(), key.actsAs()));
    }

    private static Key checked(NewKey wanted) {
        List<String> actsAs = Objects.requireNonNullElse(wanted.actsAs(), List.<String>of()).stream()
                .map(role -> Fields.name("acts_as", role))
                .toList();
        if (actsAs.isEmpty() == (wanted.role() == null)) {
            throw Fields.invalid("A key needs either a \"role\" or, for a delegate key, the roles in \"acts_as\".");
        }
        if (actsAs.contains(Caller.ADMINISTRATOR_ROLE)) {
            throw Fields.invalid("A delegate key cannot act as an administrator.");
        }
        return new Key(
                UUID.randomUUID(),
                Fields.name("name", wanted.name()),
                actsAs.isEmpty() ? Fields.name("role", wanted.role()) : null,
                actsAs,
                AttributeValues.checked(wanted.attributes()),
                Instant.now().truncatedTo(ChronoUnit.MILLIS));
    }

    private static Key key(ResultSet row, StatementContext context) throws SQLException {
        return new Key(
                row.getObject("id", UUID.class),
                row.getString("name"),
                row.getString("role"),
                List.of((String[]) row.getArray("acts_as").getArray()),
                AttributeValues.checked(Json.read(row.getString("attributes"), ObjectNode.class)),
                row.getObject("created_at", OffsetDateTime.class).toInstant());
    }

    /** A secret of 256 random bits needs no slow hash, and an unkeyed one outlives a change of the sealing key. */
    private static String hash(String secret) {
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256").digest(secret.getBytes(StandardCharsets.UTF_8)));
        } catch (NoSuchAlgorithmException exception) {
            throw new IllegalStateException(exception);
        }
    }
}
