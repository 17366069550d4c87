SELECT COALESCE(SCHEMA_NAME(), N'dbo'),
  CASE WHEN EXISTS (
    SELECT 1
    FROM sys.objects AS o
    CROSS JOIN (VALUES ('INSERT'), ('UPDATE'), ('DELETE'), ('ALTER')) AS change (permission)
    WHERE o.type IN ('U', 'V') AND o.is_ms_shipped = 0
      AND HAS_PERMS_BY_NAME(QUOTENAME(SCHEMA_NAME(o.schema_id)) + '.' + QUOTENAME(o.name), 'OBJECT', change.permission) = 1
  ) THEN 1 ELSE 0 END
