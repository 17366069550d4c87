package dev.plainquery.system.gateway;

import dev.plainquery.testing.Api;
import dev.plainquery.testing.TestDatabase;
import dev.plainquery.testing.TestServers;
import java.util.HashMap;
import java.util.Map;

/** A small database, connected, in which the role {@code courier} sees one tenant's parcels. */
record Parcels(TestDatabase database, String connection) {
    static Parcels connectedTo(Api administrator) {
        TestDatabase database = TestServers.newDatabase("""
                CREATE TABLE depot (id int PRIMARY KEY, town text);
                INSERT INTO depot VALUES (1, 'Oslo'), (2, 'Riga');
                CREATE TABLE parcel (id int PRIMARY KEY, tenant int, depot_id int REFERENCES depot, kg int, late boolean);
                INSERT INTO parcel VALUES (1, 1, 1, 2, false), (2, 1, 1, 5, true), (3, 2, 2, 9, true);
                CREATE TABLE wage (id int PRIMARY KEY, eur int);
                ANALYZE
                """);
        String connection = administrator.connect(database.connectRequest());
        administrator
                .put(
                        "/connections/" + connection + "/policies/courier",
                        Map.of("tables", Map.of("parcel", Map.of("rows", "tenant = :tenant"), "depot", Map.of())))
                .requireSuccess();
        return new Parcels(database, connection);
    }

    /** A client with a new key. */
    static Api courier(Api administrator, int tenant) {
        return administrator.withKey(administrator
                .post("/keys", Map.of("name", "courier", "role", "courier", "attributes", Map.of("tenant", tenant)))
                .requireSuccess()
                .text("/key"));
    }

    /** A request on this connection, from pairs of field and value. */
    Map<String, Object> request(Object... pairs) {
        Map<String, Object> body = new HashMap<>(Map.of("connection", connection));
        for (int index = 0; index < pairs.length; index += 2) {
            body.put((String) pairs[index], pairs[index + 1]);
        }
        return body;
    }
}
