package dev.plainquery.sqlgen.planner.plan;

import java.util.List;

/**
 * @param withTies whether rows that tie with the last are kept too
 * @param within the groups that each get their own first rows
 */
public record Limit(int rows, boolean withTies, List<Expression> within) {}
