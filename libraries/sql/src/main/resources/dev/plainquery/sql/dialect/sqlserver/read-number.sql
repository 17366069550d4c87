-- From given.written to readings.by_point and readings.by_comma: its value if that mark is the decimal one.
CROSS APPLY (
  SELECT TRIM(TRANSLATE(
    REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(given.written,
      'USD', ' '), 'EUR', ' '), 'GBP', ' '), 'INR', ' '), 'JPY', ' '), 'CHF', ' '), 'CAD', ' '), 'AUD', ' '), 'CNY', ' '),
      'US$', ' '), 'R$', ' '), 'Rs.', ' '), 'Rs', ' '),
    -- The last two marks are the no-break space and its narrow form.
    N'-+()$£¥€₹₩₽₺₪−  ', SPACE(16))) AS digits,
    CASE WHEN TRANSLATE(given.written, N'(−', '--') LIKE '%-%' THEN -1 ELSE 1 END AS factor
  WHERE LEN(given.written) <= 60 AND TRANSLATE(given.written, N'+()−', '----') NOT LIKE '%[0-9]%-%[0-9]%'
) AS bare
CROSS APPLY (
  SELECT MAX(CASE WHEN styles.mark = '.' THEN valued.amount END) AS by_point,
    MAX(CASE WHEN styles.mark = ',' THEN valued.amount END) AS by_comma
  -- Both styles are respelled with a decimal point and grouping commas.
  FROM (
    SELECT '.' AS mark, TRANSLATE(bare.digits, ' ''', ',,') AS plain
    UNION ALL
    SELECT ',', TRANSLATE(bare.digits, ',. ''', '.,,,')
  ) AS styles
  CROSS APPLY (
    SELECT TRANSLATE(LEFT(styles.plain, CHARINDEX('.', styles.plain + '.') - 1), '012345678', '999999999') AS whole
  ) AS shaped
  CROSS APPLY (
    SELECT bare.factor * TRY_CAST(REPLACE(styles.plain, ',', '') AS decimal(27, 10)) AS amount
    WHERE styles.plain LIKE '%[0-9]' AND styles.plain NOT LIKE '%.%[^0-9]%'
      AND REPLACE(shaped.whole, ',999', '') NOT LIKE '%[^9]%'
      AND (shaped.whole NOT LIKE '%,%' OR (styles.plain LIKE '[1-9]%' AND shaped.whole NOT LIKE '%9999%'))
  ) AS valued
) AS readings
