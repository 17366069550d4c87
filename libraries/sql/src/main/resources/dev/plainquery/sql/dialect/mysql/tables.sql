SELECT table_schema, table_name,
  IF(table_type = 'VIEW', 'VIEW', 'TABLE'),
  table_rows,
  IF(table_type = 'VIEW', '', table_comment)
FROM information_schema.tables
WHERE table_schema IN (:schemas) AND table_type IN ('BASE TABLE', 'SYSTEM VERSIONED', 'VIEW')
ORDER BY table_schema, table_name
