package dev.plainquery.events.query;

/** How the model went about mending the attempt before. */
public record Mending(Strategy strategy, String diagnosis, double confidence) {}
