-- table_constraints is empty for a login that only reads, so keys come from the indexes.
SELECT table_schema, table_name, CONCAT('index ', index_name), index_name = 'PRIMARY', column_name, NULL, NULL, NULL,
  seq_in_index
FROM information_schema.statistics
WHERE table_schema IN (:schemas) AND non_unique = 0
UNION ALL
SELECT table_schema, table_name, CONCAT('reference ', constraint_name), 0, column_name,
  referenced_table_schema, referenced_table_name, referenced_column_name, ordinal_position
FROM information_schema.key_column_usage
WHERE table_schema IN (:schemas) AND referenced_table_name IS NOT NULL
ORDER BY 1, 2, 3, 9
