package dev.plainquery.executor.checks;

import dev.plainquery.events.errors.SqlError;
import dev.plainquery.events.query.Reply;
import dev.plainquery.events.query.Warning;
import java.util.List;

/** What the checks make of a query that the database has accepted. */
public sealed interface Review {
    /** @param account sentences on its filters and on the definitions that it uses */
    record Stands(List<Warning> warnings, List<String> account) implements Review {}

    /** The model is to look at it again. */
    record Suspect(SqlError error) implements Review {}

    /** A name in the question could mean several things. */
    record Unclear(Reply question) implements Review {}
}
