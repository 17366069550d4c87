-- MariaDB stores JSON as longtext in utf8mb4_bin, and does not show a login that only reads the check that marks it.
SELECT table_schema, table_name, column_name, column_type,
  CASE
    WHEN column_type IN ('tinyint(1)', 'bit(1)') THEN 'boolean'
    WHEN data_type = 'longtext' AND collation_name = 'utf8mb4_bin' AND @@collation_database <> 'utf8mb4_bin'
      AND VERSION() LIKE '%MariaDB%' THEN 'json'
    ELSE data_type
  END,
  is_nullable = 'YES',
  column_comment
FROM information_schema.columns
WHERE table_schema IN (:schemas) AND FIND_IN_SET('select', privileges) > 0
ORDER BY table_schema, table_name, ordinal_position
