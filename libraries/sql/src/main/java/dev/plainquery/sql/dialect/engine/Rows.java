package dev.plainquery.sql.dialect.engine;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/**
 * A result. Its cells are as the API shows them: exact numbers; ISO 8601 text for dates, times and intervals; text for
 * {@code NaN} and infinities; Base64 for binary; arrays. A JSON object or array from the database is a raw node.
 *
 * @param truncated whether the query had more rows than these
 */
public record Rows(List<ResultColumn> columns, List<List<JsonNode>> values, boolean truncated) {}
