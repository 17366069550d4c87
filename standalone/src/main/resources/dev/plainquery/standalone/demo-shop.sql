-- An outdoor shop with three years of orders up to today. Everything in it is generated.
SELECT setseed(0.42);

CREATE TYPE order_status AS ENUM ('pending', 'shipped', 'delivered', 'cancelled', 'returned');

CREATE TABLE categories (id int PRIMARY KEY, name text NOT NULL UNIQUE);
CREATE TABLE products (
    id           int PRIMARY KEY,
    name         text NOT NULL UNIQUE,
    category_id  int NOT NULL REFERENCES categories,
    price        numeric(8, 2) NOT NULL,
    stock        int NOT NULL,
    discontinued boolean NOT NULL
);
CREATE TABLE customers (
    id           int PRIMARY KEY,
    name         text NOT NULL,
    email        text,
    city         text NOT NULL,
    country      text NOT NULL,
    segment      text NOT NULL,
    signed_up_on date NOT NULL
);
CREATE TABLE orders (
    id             int PRIMARY KEY,
    customer_id    int NOT NULL REFERENCES customers,
    ordered_at     timestamptz NOT NULL,
    status         order_status NOT NULL,
    channel        text NOT NULL,
    payment_method text NOT NULL,
    total          numeric(10, 2) NOT NULL
);
CREATE TABLE order_items (
    order_id   int NOT NULL REFERENCES orders,
    product_id int NOT NULL REFERENCES products,
    quantity   int NOT NULL,
    unit_price numeric(8, 2) NOT NULL,
    line_total numeric(10, 2) NOT NULL,
    PRIMARY KEY (order_id, product_id)
);
CREATE TABLE reviews (
    id          int PRIMARY KEY,
    product_id  int NOT NULL REFERENCES products,
    customer_id int NOT NULL REFERENCES customers,
    rating      int NOT NULL,
    reviewed_on date NOT NULL
);
CREATE TABLE documents (
    id           int PRIMARY KEY,
    file_name    text NOT NULL,
    schema_type  text NOT NULL,
    header_data  jsonb NOT NULL,
    line_items   jsonb NOT NULL,
    summary_data jsonb NOT NULL
);

COMMENT ON COLUMN products.stock IS 'Units in stock';
COMMENT ON COLUMN orders.total IS 'Revenue from the order, in dollars';
COMMENT ON COLUMN order_items.quantity IS 'Units sold';
COMMENT ON COLUMN order_items.line_total IS 'Revenue from this product in the order, in dollars';
COMMENT ON COLUMN reviews.rating IS 'Stars, from 1 to 5';
COMMENT ON TABLE documents IS 'The shop''s own expense receipts, as extracted from scans';

-- One of the choices, the earlier ones more often.
CREATE FUNCTION pg_temp.favouring_first(choices text[]) RETURNS text LANGUAGE sql VOLATILE
    AS 'SELECT choices[1 + floor(random() ^ 1.7 * cardinality(choices))::int]';

INSERT INTO categories VALUES
    (1, 'Camping'), (2, 'Clothing'), (3, 'Footwear'), (4, 'Cooking'), (5, 'Climbing'), (6, 'Electronics'), (7, 'Bags');

INSERT INTO products
SELECT row_number() OVER (), name, category_id, price, CASE WHEN random() < 0.1 THEN 0 ELSE floor(random() * 240) END, random() < 0.1
FROM (VALUES
    ('Merino Socks', 2, 18.50), ('Steel Bottle', 4, 24.00), ('Beam Headlamp', 6, 39.90), ('Trail Runners', 3, 119.00),
    ('Summit Daypack', 7, 79.00), ('Fleece Pullover', 2, 64.00), ('Pocket Stove', 4, 49.50), ('Rain Shell', 2, 149.00),
    ('Ridge Tent', 1, 329.00), ('Sleeping Mat', 1, 89.00), ('Titanium Mug', 4, 29.00), ('Dry Sack', 7, 16.00),
    ('Hiking Boots', 3, 179.00), ('Wool Beanie', 2, 22.00), ('Chalk Pouch', 5, 14.50), ('Power Bank', 6, 54.00),
    ('Down Quilt', 1, 259.00), ('Water Filter', 4, 44.00), ('River Sandals', 3, 59.00), ('Trekking Poles', 1, 94.00),
    ('Locking Carabiner', 5, 12.90), ('Insulated Parka', 2, 289.00), ('Expedition Rucksack', 7, 219.00),
    ('Folding Chair', 1, 69.00), ('Solar Lantern', 6, 34.00), ('Dynamic Rope', 5, 189.00), ('Coffee Press', 4, 36.00),
    ('Sun Hat', 2, 27.00), ('Travel Duffel', 7, 109.00), ('Alpine Harness', 5, 74.00), ('Forest Hammock', 1, 58.00),
    ('GPS Watch', 6, 349.00), ('Snow Gaiters', 3, 42.00), ('Cast Iron Skillet', 4, 47.00), ('Crag Helmet', 5, 84.00),
    ('Satellite Messenger', 6, 299.00), ('Family Tent', 1, 549.00), ('Hip Belt', 7, 32.00), ('Ice Axe', 5, 129.00),
    ('Winter Slippers', 3, 45.00)
) AS listed (name, category_id, price);

INSERT INTO customers
SELECT id, first_name || ' ' || last_name,
       CASE WHEN random() < 0.95 THEN lower(first_name || '.' || last_name) || '@example.com' END,
       split_part(place, ', ', 1), split_part(place, ', ', 2), segment,
       current_date - 1200 + (id * 1195 / 600)::int
FROM (
    SELECT row_number() OVER (ORDER BY random()) AS id, first_name, last_name,
           pg_temp.favouring_first(ARRAY[
               'Seattle, United States', 'London, United Kingdom', 'Berlin, Germany', 'Denver, United States',
               'Toronto, Canada', 'Paris, France', 'Munich, Germany', 'Boston, United States', 'Vancouver, Canada',
               'Edinburgh, United Kingdom', 'Lyon, France', 'Sydney, Australia', 'Madrid, Spain', 'Pune, India',
               'Oslo, Norway', 'Tokyo, Japan', 'Zürich, Switzerland', 'São Paulo, Brazil']) AS place,
           pg_temp.favouring_first(ARRAY['Consumer', 'Consumer', 'Business', 'Club']) AS segment
    FROM unnest(string_to_array('Ada Amir Ben Carla Chen Dara Elena Emil Farah Hana Ines Ivan Jonas Kai Lena Luis '
             'Maya Mei Nadia Noah Olga Omar Priya Rosa Sam Sofia Tomas Uma Yuki Zoe', ' ')) AS first_name,
         unnest(string_to_array('Almeida Berg Costa Dubois Evans Fischer Garcia Haddad Ito Jensen Khan Larsen Moreau '
             'Novak Okafor Patel Rossi Silva Tanaka Weber', ' ')) AS last_name
) AS people;

-- Trade grows, and peaks in early summer and before the new year. Some customers never order.
INSERT INTO orders
SELECT row_number() OVER (ORDER BY ordered_at), customer_id, ordered_at,
       CASE WHEN luck < 0.04 THEN 'cancelled'
            WHEN age < 2 THEN 'pending'
            WHEN age < 7 THEN 'shipped'
            WHEN luck < 0.07 THEN 'returned'
            ELSE 'delivered' END::order_status,
       channel, payment_method, 0
FROM (
    SELECT age, random() AS luck,
           least(now(), current_date - age + interval '6 hours' + date_trunc('second', random() * interval '17 hours')) AS ordered_at,
           1 + floor(random() ^ 1.3 * (1200 - age) * 600 / 1200)::int AS customer_id,
           pg_temp.favouring_first(ARRAY['Web', 'Mobile app', 'Marketplace']) AS channel,
           pg_temp.favouring_first(ARRAY['Credit card', 'Wallet', 'Bank transfer', 'Gift voucher']) AS payment_method
    FROM (
        SELECT age, (3 + (1095 - age) / 300.0) * (0.6 + random() * 0.8)
                    * CASE WHEN extract(month FROM current_date - age) IN (5, 6, 11, 12) THEN 1.4 ELSE 1 END AS busy
        FROM generate_series(0, 1095) AS age
    ) AS days, generate_series(1, busy::int)
) AS placed;

-- The last two products have never sold.
INSERT INTO order_items
SELECT DISTINCT ON (order_id, product_id) order_id, product_id, quantity, price, quantity * price
FROM (
    SELECT id AS order_id, 1 + floor(random() ^ 1.6 * 38)::int AS product_id, 1 + floor(random() ^ 4 * 4)::int AS quantity
    FROM (SELECT id, 1 + floor(random() ^ 2 * 4)::int AS size FROM orders) AS baskets, generate_series(1, size)
) AS picked JOIN products ON products.id = product_id;

UPDATE orders SET total = summed
FROM (SELECT order_id, sum(line_total) AS summed FROM order_items GROUP BY order_id) AS sums
WHERE order_id = id;

INSERT INTO reviews
SELECT row_number() OVER (ORDER BY ordered_at, product_id), product_id, customer_id,
       5 - floor(random() ^ (1.5 + product_id % 4) * 5)::int, ordered_at::date + 7
FROM order_items JOIN orders ON id = order_id
WHERE status = 'delivered' AND (order_id + product_id) % 9 = 0;

-- Extraction leaves some amounts as text.
INSERT INTO documents
SELECT id, 'scan-' || lpad(id::text, 4, '0') || '.pdf', 'receipt',
       jsonb_build_object('receipt_number', 'R-' || 1000 + id, 'store_name', store, 'transaction_date', paid_on),
       jsonb_agg(jsonb_build_object(
           'description', description,
           'amount', CASE WHEN id % 5 = 0 THEN to_jsonb(to_char(amount, 'FM$9,990.00')) ELSE to_jsonb(amount) END)),
       jsonb_build_object('tax', round(sum(amount) * 0.08, 2))
FROM (
    SELECT id, store, paid_on, round((4 + random() ^ 3 * 420)::numeric, 2) AS amount,
           pg_temp.favouring_first(ARRAY['Cardboard boxes', 'Packing tape', 'Postage', 'Printer paper', 'Cleaning supplies',
               'Light bulbs', 'Shelving', 'Van fuel']) AS description
    FROM (
        SELECT id, current_date - (240 - id) * 3 AS paid_on, 1 + floor(random() * 4)::int AS size,
               pg_temp.favouring_first(ARRAY['Harbour Hardware', 'Paper Depot', 'Northside Wholesale', 'Corner Market']) AS store
        FROM generate_series(1, 240) AS id
    ) AS receipts, generate_series(1, size)
) AS items
GROUP BY id, store, paid_on;

CREATE INDEX ON orders (customer_id);
CREATE INDEX ON orders (ordered_at);
CREATE INDEX ON order_items (product_id);
ANALYZE categories, products, customers, orders, order_items, reviews, documents;
