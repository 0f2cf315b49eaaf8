CREATE TABLE stage (line int PRIMARY KEY, code varchar(9), amount varchar(12), sold varchar(10));
INSERT INTO stage
SELECT i, (ARRAY['p', 'P'])[i % 2 + 1] || i % 40, CASE WHEN i % 150 = 0 THEN 'n/a' ELSE i * 0.125 || '' END,
  to_char(DATE '2031-01-01' + i % 28, 'YYYYMMDD')
FROM generate_series(1, {rows}) i;
-- The job:
SET SESSION MODE TERADATA;
CREATE MULTISET TABLE product_day (code VARCHAR(9) NOT NULL, sold DATE NOT NULL, amount DECIMAL(12,2), sales INTEGER)
  UNIQUE PRIMARY INDEX (code, sold);
CREATE SET TABLE load_error (line INTEGER, code INTEGER, state CHAR(5));
REPLACE PROCEDURE job ()
BEGIN
  DECLARE v_amount DECIMAL(12,2);
  DECLARE v_sold DATE FORMAT 'YYYY-MM-DD';
  FOR s AS c CURSOR FOR SEL line, code, amount, sold FROM stage ORDER BY 1 DO
    one: BEGIN
      DECLARE EXIT HANDLER FOR SQLEXCEPTION INS load_error (s.line, :SQLCODE, :SQLSTATE);
      SET v_amount = s.amount;
      SET v_sold = CAST(s.sold AS DATE FORMAT 'YYYYMMDD');
      UPD product_day SET amount = amount + :v_amount, sales = sales + 1 WHERE code = s.code AND sold = :v_sold;
      IF ACTIVITY_COUNT = 0 THEN
        INS product_day (TRIM(s.code), :v_sold, ZEROIFNULL(:v_amount), 1);
      END IF;
    END one;
  END FOR;
END;
