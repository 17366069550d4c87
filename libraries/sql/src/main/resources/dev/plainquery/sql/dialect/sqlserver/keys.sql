SELECT OBJECT_SCHEMA_NAME(i.object_id), OBJECT_NAME(i.object_id), CONCAT('index ', i.index_id),
  CAST(i.is_primary_key AS int), COL_NAME(k.object_id, k.column_id), NULL, NULL, NULL, k.key_ordinal
FROM sys.indexes AS i
JOIN sys.index_columns AS k ON k.object_id = i.object_id AND k.index_id = i.index_id
WHERE i.is_unique = 1 AND i.has_filter = 0 AND i.is_disabled = 0 AND i.is_hypothetical = 0 AND k.key_ordinal > 0
UNION ALL
SELECT OBJECT_SCHEMA_NAME(f.parent_object_id), OBJECT_NAME(f.parent_object_id), CONCAT('reference ', f.constraint_object_id),
  0, COL_NAME(f.parent_object_id, f.parent_column_id),
  OBJECT_SCHEMA_NAME(f.referenced_object_id), OBJECT_NAME(f.referenced_object_id),
  COL_NAME(f.referenced_object_id, f.referenced_column_id), f.constraint_column_id
FROM sys.foreign_key_columns AS f
WHERE OBJECT_NAME(f.referenced_object_id) IS NOT NULL
ORDER BY 1, 2, 3, 9
