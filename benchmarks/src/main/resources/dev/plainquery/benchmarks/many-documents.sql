-- Receipts with ten items each, and one memo. Either every amount is a JSON number, or three in ten are text such as
-- "$1,200.00" and one in a hundred is empty.
CREATE FUNCTION pg_temp.documents(wanted int, dirty boolean)
RETURNS TABLE (id int, schema_type text, header_data jsonb, line_items jsonb) LANGUAGE sql AS $$
  SELECT n,
         CASE WHEN n = wanted THEN 'memo' ELSE 'receipt' END,
         CASE WHEN n = wanted THEN '{"note": "the one document of its kind"}'
              ELSE jsonb_build_object('number', 'D-' || n, 'store', 'Store ' || n % 50, 'date', date '2024-01-01' + n % 700) END,
         (SELECT jsonb_agg(jsonb_build_object(
                   'description', 'Product ' || (n + item) % 300,
                   'quantity', item,
                   'amount', CASE WHEN dirty AND item <= 3 THEN to_jsonb(to_char(amount, 'FM"$"999,990.00'))
                                  WHEN dirty AND (n + item) % 70 = 0 THEN '""'
                                  ELSE to_jsonb(amount) END))
          FROM generate_series(1, 10) item, LATERAL (SELECT (n * 31 + item * 977) % 250000 * 0.01) AS priced(amount)
          WHERE n < wanted)
  FROM generate_series(1, wanted) n
$$;
CREATE TABLE documents AS SELECT * FROM pg_temp.documents(%DOCUMENTS%, %DIRTY%);
ALTER TABLE documents ADD PRIMARY KEY (id);
ANALYZE documents;
