-- An alias type is named by the type beneath it. Types with the system type 240, such as geography, have none.
SELECT s.name, o.name, c.name,
  t.name + CASE
    WHEN t.name IN ('varchar', 'nvarchar', 'varbinary') AND c.max_length = -1 THEN '(max)'
    WHEN t.name IN ('char', 'varchar', 'binary', 'varbinary') THEN CONCAT('(', c.max_length, ')')
    WHEN t.name IN ('nchar', 'nvarchar') THEN CONCAT('(', c.max_length / 2, ')')
    WHEN t.name IN ('decimal', 'numeric') THEN CONCAT('(', c.[precision], ',', c.scale, ')')
    ELSE ''
  END,
  t.name,
  CAST(c.is_nullable AS int),
  CAST(d.value AS nvarchar(4000))
FROM sys.objects AS o
JOIN sys.schemas AS s ON s.schema_id = o.schema_id
JOIN sys.columns AS c ON c.object_id = o.object_id
JOIN sys.types AS t
  ON t.user_type_id = CASE WHEN c.system_type_id = 240 OR c.user_type_id < 256 THEN c.user_type_id ELSE c.system_type_id END
LEFT JOIN sys.extended_properties AS d
  ON d.class = 1 AND d.major_id = o.object_id AND d.minor_id = c.column_id AND d.name = N'MS_Description'
WHERE o.type IN ('U', 'V') AND o.is_ms_shipped = 0 AND c.is_hidden = 0
  AND HAS_PERMS_BY_NAME(QUOTENAME(s.name) + '.' + QUOTENAME(o.name), 'OBJECT', 'SELECT', c.name, 'COLUMN') = 1
ORDER BY o.object_id, c.column_id
