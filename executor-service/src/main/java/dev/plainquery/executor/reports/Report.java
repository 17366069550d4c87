package dev.plainquery.executor.reports;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.events.query.Usage;

/**
 * @param response the answer in words
 * @param usage what narration took of the model
 */
public record Report(String response, JsonNode summary, Usage usage) {}
