package dev.plainquery.sqlgen.planner.plan;

public record Sort(Expression key, boolean descending) {}
