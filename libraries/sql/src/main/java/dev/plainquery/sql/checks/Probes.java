package dev.plainquery.sql.checks;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;

/** Reads a little of the data for a check, as the caller may see it. */
@FunctionalInterface
public interface Probes {
    /** No probe asks for more rows than this. */
    int MOST_ROWS = 1000;

    /** Empty when the query could not be run, or not in time. */
    Optional<List<List<JsonNode>>> rows(String sql);
}
