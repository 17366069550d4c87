-- Unique indexes that hold for every row, then foreign keys.
SELECT i.indrelid, i.indisprimary,
  array(SELECT a.attname::text FROM unnest(i.indkey) WITH ORDINALITY AS part(number, place)
        JOIN pg_attribute a ON a.attrelid = i.indrelid AND a.attnum = part.number
        WHERE part.place <= i.indnkeyatts ORDER BY part.place),
  NULL, NULL, '{}'::text[]
FROM unnest(?::oid[]) AS wanted(oid)
JOIN pg_index i ON i.indrelid = wanted.oid
WHERE i.indisunique AND i.indisvalid AND i.indpred IS NULL AND i.indexprs IS NULL
UNION ALL
SELECT k.conrelid, false,
  array(SELECT a.attname::text FROM unnest(k.conkey) WITH ORDINALITY AS part(number, place)
        JOIN pg_attribute a ON a.attrelid = k.conrelid AND a.attnum = part.number ORDER BY part.place),
  n.nspname, target.relname,
  array(SELECT a.attname::text FROM unnest(k.confkey) WITH ORDINALITY AS part(number, place)
        JOIN pg_attribute a ON a.attrelid = k.confrelid AND a.attnum = part.number ORDER BY part.place)
FROM unnest(?::oid[]) AS wanted(oid)
JOIN pg_constraint k ON k.conrelid = wanted.oid AND k.contype = 'f'
JOIN pg_class target ON target.oid = k.confrelid AND NOT target.relispartition
JOIN pg_namespace n ON n.oid = target.relnamespace
ORDER BY 1, 3, 4, 5
