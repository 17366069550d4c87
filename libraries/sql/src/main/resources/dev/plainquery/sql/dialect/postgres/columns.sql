SELECT a.attrelid, a.attname, format_type(a.atttypid, a.atttypmod), a.atttypid, NOT a.attnotnull, d.description
FROM unnest(?::oid[]) AS wanted(oid)
JOIN pg_attribute a ON a.attrelid = wanted.oid
LEFT JOIN pg_description d ON d.objoid = a.attrelid AND d.classoid = 'pg_class'::regclass AND d.objsubid = a.attnum
WHERE a.attnum > 0 AND NOT a.attisdropped AND has_column_privilege(a.attrelid, a.attnum, 'SELECT')
ORDER BY a.attrelid, a.attnum
