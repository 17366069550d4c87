package dev.plainquery.sql.dialect;

/** How a database spells what the rule planner needs to say. */
public interface Phrasing {}
