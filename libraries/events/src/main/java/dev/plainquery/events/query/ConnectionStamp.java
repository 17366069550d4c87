package dev.plainquery.events.query;

import java.util.UUID;

/**
 * A connection as it stood when a question was accepted. A worker that is behind these versions catches up first, so
 * that an acknowledged change applies to the next question on every replica.
 *
 * @param id changes when a name is deleted and connected again
 * @param catalogVersion moves with tables, values, descriptions, settings and policies
 * @param knowledgeVersion moves with every change of glossary or lessons that the API acknowledged
 */
public record ConnectionStamp(UUID id, String name, long catalogVersion, long knowledgeVersion) {}
