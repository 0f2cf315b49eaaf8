-- What format 2 stored when it ran ../format-1/made-by.sql and then this script is beside it, made as
-- that script describes and then by StoppedJob. Later releases must open those files unchanged, so never make them again.
CREATE TABLE voucher (id INTEGER PRIMARY KEY, issued DATE NOT NULL, status VARCHAR(8), total DECIMAL(8,2), code VARCHAR(20));
CREATE COUNTER vouchers FOR voucher (code) FORMAT 'V{FY}-{N}' RESET YEARLY FROM MONTH 4 BY issued
  ASSIGN ON INSERT WHEN (status = 'posted') CHRONOLOGICAL SEALED (issued, total);
COMMIT;
INSERT INTO voucher VALUES (1, DATE '2031-03-01', 'posted', 10, NULL);
ALTER COUNTER vouchers FORMAT '{FY}-{FYE:2}/{N:3}';
ALTER COUNTER vouchers (DATE '2031-03-01') RESTART WITH 50;
INSERT INTO voucher VALUES (2, DATE '2031-03-02', 'posted', 20, NULL), (3, DATE '2031-03-03', 'draft', 30, NULL);
COMMIT;
CREATE TABLE price (id INTEGER PRIMARY KEY, amount DECIMAL, sold DATE FORMAT 'DD/MM/YYYY', code CHAR(3) CHECK (CHAR_LENGTH(TRIM(code)) > 1));
CREATE VIEW shown_price AS SELECT CAST(UPPER(code) AS CHAR(2)) AS code, ROUND(amount / 3, 2) AS third, amount, sold FROM price;
COMMIT;
INSERT INTO price VALUES (1, 1.50, DATE '2031-02-01', 'abc');
COMMIT;
CREATE TABLE price_change (id INTEGER, doubled INTEGER);
CREATE FUNCTION twice (amount INTEGER) RETURNS INTEGER CONTAINS SQL RETURN amount * 2;
CREATE TRIGGER priced AFTER INSERT ON price REFERENCING NEW AS n FOR EACH ROW (INSERT INTO price_change VALUES (n.id, twice(n.amount)););
CREATE MACRO enter_price (id INTEGER, amount INTEGER) AS (INSERT INTO price (id, amount) VALUES (:id, :amount););
COMMIT;
