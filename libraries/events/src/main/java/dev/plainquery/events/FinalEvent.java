package dev.plainquery.events;

/** Ends a query. Delivery is at least once, so a query may get several: the first that is recorded counts. */
public sealed interface FinalEvent extends QueryEvent permits ExecutionSucceeded, QueryConcluded {}
