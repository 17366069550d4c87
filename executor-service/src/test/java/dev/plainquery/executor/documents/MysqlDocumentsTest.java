package dev.plainquery.executor.documents;

import dev.plainquery.testing.MysqlTestServer;
import dev.plainquery.testing.OtherDatabase;
import java.util.Set;

final class MysqlDocumentsTest extends CopiedDocumentsSuite {
    @Override
    protected OtherDatabase newDatabase() {
        return MysqlTestServer.newDatabase("DO 1");
    }

    @Override
    protected String jsonType() {
        return "json";
    }

    @Override
    protected Set<String> exceptions() {
        return Set.of();
    }
}
