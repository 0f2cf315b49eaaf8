CREATE TABLE price (
  product int, valid_from date, valid_to date, amount numeric(9,2) NOT NULL, PRIMARY KEY (product, valid_from));
CREATE TABLE change (product int PRIMARY KEY, percent numeric(4,1) NOT NULL);
INSERT INTO price SELECT i, DATE '2030-01-01', NULL, i * 0.35 FROM generate_series(1, {rows}) i;
INSERT INTO change SELECT i, i % 9 * 0.5 FROM generate_series(1, {rows}) i WHERE i % 4 > 0;
-- The job:
CREATE PROCEDURE job ()
BEGIN
  DECLARE today DATE DEFAULT DATE '2031-01-01';
  FOR p AS c CURSOR FOR
    SELECT p.product, p.amount * (1 + n.percent / 100) AS raised
    FROM price p JOIN change n ON n.product = p.product WHERE p.valid_to IS NULL FOR UPDATE OF p
  DO
    UPDATE price SET valid_to = today - 1 WHERE CURRENT OF c;
    INSERT INTO price VALUES (p.product, today, NULL, p.raised);
  END FOR;
END;
