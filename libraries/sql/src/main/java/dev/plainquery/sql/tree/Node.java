package dev.plainquery.sql.tree;

/** A piece of a query. The tree can hold nothing but a read: what it cannot hold, the parser refuses. */
public sealed interface Node permits Expression, Relation, QueryBody, Part {}
