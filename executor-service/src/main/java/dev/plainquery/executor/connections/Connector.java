package dev.plainquery.executor.connections;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.catalog.Snapshot;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.query.Caller;
import dev.plainquery.events.query.ConnectionStamp;
import dev.plainquery.executor.catalog.CatalogStore;
import dev.plainquery.executor.database.CredentialStore;
import dev.plainquery.executor.database.Credentials;
import dev.plainquery.executor.database.Database;
import dev.plainquery.executor.database.DatabaseException;
import dev.plainquery.executor.database.Databases;
import dev.plainquery.executor.descriptions.CatalogFile;
import dev.plainquery.executor.descriptions.Describer;
import dev.plainquery.executor.descriptions.Description;
import dev.plainquery.executor.refresh.Refresher;
import dev.plainquery.runtime.http.RequestBodies;
import dev.plainquery.sql.dialect.Dialects;
import dev.plainquery.sql.dialect.engine.Address;
import dev.plainquery.sql.dialect.engine.Login;
import dev.plainquery.sql.dialect.engine.Session;
import dev.plainquery.store.Store;
import dev.plainquery.store.connections.Snapshots;
import jakarta.inject.Singleton;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Connects and disconnects databases. Nothing is stored until the request is known to be good. */
@Singleton
public final class Connector {
    private final Store store;
    private final Snapshots snapshots;
    private final CredentialStore credentialStore;
    private final Databases databases;
    private final CatalogStore catalogs;
    private final Refresher refresher;
    private final Describer describer;

    /** @param readOnlyLogin given only to a login that can write */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Reply(
            String status,
            String connection,
            DatabaseInfo databaseInfo,
            List<Notice> warnings,
            @Nullable List<String> readOnlyLogin,
            Describer.@Nullable Outcome catalogFile) {}

    public record DatabaseInfo(String dbType, String dbName, int tableCount, boolean canWrite) {}

    public record Notice(String code, String message) {}

    private record Structure(Login login, Set<TableName> relations, List<Table> tables) {}

    public Connector(
            Store store,
            Snapshots snapshots,
            CredentialStore credentialStore,
            Databases databases,
            CatalogStore catalogs,
            Refresher refresher,
            Describer describer) {
        this.store = store;
        this.snapshots = snapshots;
        this.credentialStore = credentialStore;
        this.databases = databases;
        this.catalogs = catalogs;
        this.refresher = refresher;
        this.describer = describer;
    }

    public Reply connect(byte[] body) {
        ObjectNode fields = RequestBodies.read(body, ObjectNode.class);
        SettingsEdit edit = SettingsEdit.takenFrom(fields);
        if (edit.fields().has("default_filters")) {
            throw SettingsEdit.invalid(
                    "default_filters", "is set once connected, with PUT /connections/{name}/settings");
        }
        ConnectRequest request = RequestBodies.convert(fields, ConnectRequest.class);
        Credentials credentials = request.credentials();
        String name = request.connectionName();
        Optional<List<Description>> descriptions = request.catalogFile().map(CatalogFile::read);
        descriptions.ifPresent(Describer::requireFit);

        Structure structure = read(credentials);
        Snapshot snapshot = refresher.finish(save(name, credentials, structure, edit), table -> true);
        return reply(
                name,
                credentials,
                structure,
                descriptions
                        .map(entries -> describer.describe(snapshot, Caller.LOCAL, entries))
                        .orElse(null));
    }

    private Structure read(Credentials credentials) {
        List<String> schemas = credentials.address().schemas();
        try (Session session = databases.signIn(credentials)) {
            Login login = session.login();
            Set<TableName> relations = Database.chosen(session.relations(), credentials.address());
            Set<String> found = schemasOf(relations);
            schemas.stream()
                    .filter(schema -> !found.contains(schema))
                    .findFirst()
                    .ifPresent(schema -> {
                        throw new FailureException(
                                ErrorCode.CONNECTION_FAILED,
                                "The schema \"" + schema
                                        + "\" does not exist, or has no table that the login may read.",
                                "Check schemas; names are as stored, in the same letter case.");
                    });
            boolean ownSchemaChosen = schemas.isEmpty() || schemas.contains(login.defaultSchema());
            return new Structure(
                    ownSchemaChosen ? login : new Login(schemas.getFirst(), login.canWrite()),
                    relations,
                    session.describe(relations));
        } catch (SQLException exception) {
            throw new DatabaseException(
                    Dialects.of(credentials.databaseType()).engine().classify(exception));
        }
    }

    private Snapshot save(String name, Credentials credentials, Structure structure, SettingsEdit edit) {
        boolean sameData = snapshots
                .stamp(name)
                .flatMap(stamp -> credentialStore.address(stamp.id()))
                .filter(earlier -> showsSameData(earlier, credentials.address()))
                .isPresent();
        return catalogs.change(
                name, handle -> credentialStore.save(handle, name, credentials, structure.login()), change -> {
                    if (!sameData) {
                        change.before().whole().catalog().tables().forEach(table -> change.remove(table.name()));
                    }
                    Refresher.merge(change, structure.relations(), structure.tables(), Refresher.Resampling.ALL);
                    ConnectionSettings settings = edit.appliedTo(change.before().settings());
                    if (edit.fields().has("field_registry")) {
                        SettingsKeeper.requireRegistry(
                                settings, new Catalog(structure.login().defaultSchema(), structure.tables()));
                    }
                    change.putSettings(settings);
                });
    }

    /** If so, the samples from before serve until new ones are read. An embedded server's port changes at each start. */
    private static boolean showsSameData(Address earlier, Address now) {
        return earlier.host().equals(now.host())
                && earlier.database().equals(now.database())
                && earlier.user().equals(now.user());
    }

    private static Reply reply(
            String name, Credentials credentials, Structure structure, Describer.@Nullable Outcome described) {
        Address address = credentials.address();
        List<Notice> warnings = new ArrayList<>();
        List<String> readOnlyLogin = null;
        if (structure.login().canWrite()) {
            warnings.add(
                    new Notice(
                            "login_can_write",
                            "The login \"" + address.user()
                                    + "\" can change data. Plainquery only reads, but a read-only login is safer; read_only_login has the statements that create one."));
            Set<String> schemas = structure.relations().isEmpty()
                    ? Set.of(structure.login().defaultSchema())
                    : schemasOf(structure.relations());
            readOnlyLogin = Dialects.of(credentials.databaseType()).engine().readOnlyLogin(address.database(), schemas);
        }
        if (structure.tables().isEmpty()) {
            warnings.add(new Notice(
                    "no_tables", "The database has no table that the login \"" + address.user() + "\" may read."));
        }
        DatabaseInfo info = new DatabaseInfo(
                credentials.databaseType(),
                address.database(),
                structure.tables().size(),
                structure.login().canWrite());
        return new Reply("success", name, info, warnings, readOnlyLogin, described);
    }

    private static Set<String> schemasOf(Set<TableName> relations) {
        return relations.stream().map(TableName::schema).collect(Collectors.toCollection(TreeSet::new));
    }

    /** Its catalog, policies and lessons go with it. */
    public void delete(ConnectionStamp connection) {
        store.jdbi().useHandle(handle -> handle.execute("DELETE FROM connections WHERE id = ?", connection.id()));
        databases.close(connection.id());
    }
}
