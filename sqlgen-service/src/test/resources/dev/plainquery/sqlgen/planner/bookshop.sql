-- Plain SQL that any database takes, once the types in braces are filled in.
CREATE TABLE genres (id int PRIMARY KEY, name varchar(40) NOT NULL UNIQUE);
CREATE TABLE books (
    id int PRIMARY KEY, title varchar(40) NOT NULL, genre_id int, price decimal(8, 2) NOT NULL, pages int NOT NULL,
    stock int NOT NULL, is_signed {boolean} NOT NULL, weight_grams int NOT NULL,
    FOREIGN KEY (genre_id) REFERENCES genres (id));
CREATE TABLE customers (
    id int PRIMARY KEY, first_name varchar(40) NOT NULL, last_name varchar(40) NOT NULL, city varchar(40) NOT NULL,
    country varchar(40) NOT NULL, company varchar(40), joined_on date NOT NULL);
CREATE TABLE orders (
    id int PRIMARY KEY, customer_id int NOT NULL, ordered_at {timestamp} NOT NULL, status varchar(20) NOT NULL,
    total decimal(8, 2) NOT NULL,
    FOREIGN KEY (customer_id) REFERENCES customers (id));
CREATE TABLE order_lines (
    order_id int NOT NULL, book_id int NOT NULL, quantity int NOT NULL, unit_price decimal(8, 2) NOT NULL,
    PRIMARY KEY (order_id, book_id),
    FOREIGN KEY (order_id) REFERENCES orders (id), FOREIGN KEY (book_id) REFERENCES books (id));
CREATE TABLE depots (id int PRIMARY KEY, name varchar(40) NOT NULL);
CREATE TABLE transfers (
    id int PRIMARY KEY, source_depot_id int NOT NULL, destination_depot_id int NOT NULL, crates int NOT NULL,
    FOREIGN KEY (source_depot_id) REFERENCES depots (id), FOREIGN KEY (destination_depot_id) REFERENCES depots (id));
CREATE TABLE audits (
    id int PRIMARY KEY, depot_id int NOT NULL, book_id int NOT NULL, weekday varchar(10) NOT NULL, count int NOT NULL,
    FOREIGN KEY (depot_id) REFERENCES depots (id), FOREIGN KEY (book_id) REFERENCES books (id));
CREATE TABLE staff (
    staffid int PRIMARY KEY, fullname varchar(40) NOT NULL, age int NOT NULL, sex varchar(1) NOT NULL,
    basesalary int NOT NULL, dept varchar(20) NOT NULL, hiredate date NOT NULL, reports_to int,
    FOREIGN KEY (reports_to) REFERENCES staff (staffid));
CREATE TABLE couriers (id int PRIMARY KEY, name varchar(40) NOT NULL, is_active {boolean} NOT NULL);
CREATE TABLE plans (id int PRIMARY KEY, name varchar(40) NOT NULL, billing varchar(10) NOT NULL, rent_cents int NOT NULL);
CREATE TABLE memberships (
    id int PRIMARY KEY, plan_id int NOT NULL, courier_id int NOT NULL, standing varchar(10) NOT NULL, currency varchar(3) NOT NULL,
    fee decimal(8, 2) NOT NULL, lapsed_at date, lapse_reason varchar(20),
    FOREIGN KEY (plan_id) REFERENCES plans (id), FOREIGN KEY (courier_id) REFERENCES couriers (id));
CREATE TABLE refunds (
    id int PRIMARY KEY, membership_id int NOT NULL, amount decimal(8, 2) NOT NULL,
    FOREIGN KEY (membership_id) REFERENCES memberships (id));

INSERT INTO genres VALUES (1, 'Poetry'), (2, 'Travel'), (3, 'Cookery'), (4, 'Drama');
INSERT INTO books VALUES
    (1, 'Salt Roads', 2, 20, 300, 5, '0', 400), (2, 'Night Ferry', 2, 35, 120, 0, '0', 250),
    (3, 'Small Odes', 1, 10, 80, 12, '1', 150), (4, 'Bread Atlas', 3, 35, 500, 3, '0', 1500),
    (5, '100% Loose Leaves', NULL, 5, 41, 7, '0', 90);
INSERT INTO customers VALUES
    (1, 'Frank', 'Adler', 'Lyon', 'France', 'Acme', '2024-05-01'),
    (2, 'Frank', 'Berg', 'Paris', 'France', NULL, '2025-02-10'),
    (3, 'Mira', 'O''Neill', 'Leeds', 'United Kingdom', 'Globex', '2025-11-30'),
    (4, 'Ines', 'Duarte', 'Porto', 'Portugal', NULL, '2026-03-01'),
    (5, 'Ines', 'Duarte', 'Braga', 'Portugal', NULL, '2026-03-02');
INSERT INTO orders VALUES
    (1, 1, '2025-01-31 23:30:00', 'delivered', 75), (2, 1, '2025-06-15 10:00:00', 'cancelled', 10),
    (3, 2, '2025-12-31 18:00:00', 'delivered', 105), (4, 3, '2026-02-10 09:00:00', 'delivered', 50),
    (5, 1, '2026-03-15 12:00:00', 'pending', 20), (6, 4, '2026-03-17 08:00:00', 'pending', 35);
INSERT INTO order_lines VALUES
    (1, 1, 2, 20), (1, 2, 1, 35), (2, 3, 1, 10), (3, 4, 3, 35), (4, 1, 1, 20), (4, 3, 3, 10), (5, 1, 1, 20), (6, 2, 1, 35);
INSERT INTO depots VALUES (1, 'Dover'), (2, 'Calais'), (3, 'Ostend');
INSERT INTO transfers VALUES (1, 1, 2, 10), (2, 1, 3, 20), (3, 2, 1, 40);
INSERT INTO audits VALUES (1, 1, 1, 'Monday', 4), (2, 2, 1, 'Friday', 3);
INSERT INTO staff VALUES
    (1, 'Edith Vane', 58, 'F', 5200, 'Sales', '2015-04-01', NULL), (2, 'Omar Reyes', 31, 'M', 3100, 'Sales', '2021-09-15', 1),
    (3, 'Lucy Tam', 24, 'F', 2600, 'Stores', '2024-01-08', 1);
INSERT INTO couriers VALUES (1, 'Swift', '1'), (2, 'Heron', '0');
INSERT INTO plans VALUES (1, 'Reader', 'monthly', 900), (2, 'Patron', 'annual', 9000);
INSERT INTO memberships VALUES
    (1, 1, 2, 'active', 'EUR', 10, NULL, NULL), (2, 2, 1, 'lapsed', 'EUR', 90, '2026-01-05', 'moved'),
    (3, 1, 1, 'active', 'JPY', 1500, '2025-04-01', NULL), (4, 1, 1, 'trial', 'JPY', 500, NULL, NULL);
INSERT INTO refunds VALUES (1, 2, 30), (2, 2, 5), (3, 3, 700);
