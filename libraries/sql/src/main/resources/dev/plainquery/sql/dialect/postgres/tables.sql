-- A foreign table counts as a view: its rows are computed elsewhere, at a cost that is not known.
-- A row count is unknown until the first ANALYZE, and a partitioned table has that of its partitions.
SELECT c.oid, n.nspname, c.relname,
  CASE WHEN c.relkind IN ('v', 'f') THEN 'VIEW' WHEN c.relkind = 'm' THEN 'MATERIALIZED_VIEW' ELSE 'TABLE' END,
  CASE
    WHEN c.relkind = 'p' THEN (
      WITH RECURSIVE part(oid) AS (
        SELECT c.oid UNION ALL SELECT i.inhrelid FROM pg_inherits i JOIN part ON i.inhparent = part.oid)
      SELECT sum(leaf.reltuples::bigint)::bigint FROM part JOIN pg_class leaf USING (oid)
      WHERE leaf.relkind = 'r' AND leaf.reltuples > 0)
    WHEN c.relkind <> 'v' AND c.reltuples > 0 THEN c.reltuples::bigint
  END,
  d.description
FROM unnest(?::name[], ?::name[]) AS wanted(schema_name, table_name)
JOIN pg_namespace n ON n.nspname = wanted.schema_name
JOIN pg_class c ON c.relnamespace = n.oid AND c.relname = wanted.table_name
LEFT JOIN pg_description d ON d.objoid = c.oid AND d.classoid = 'pg_class'::regclass AND d.objsubid = 0
