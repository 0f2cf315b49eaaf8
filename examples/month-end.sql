-- Bills 1,000 subscriptions for a month. Each gets a gapless invoice with two lines. One that can't
-- be billed is undone and logged, and its number goes to the next. The job commits as it goes.
--   ./rowhold run examples/month-end.sql
--   ./rowhold run examples/month-end.sql --connect 'postgresql://localhost/scratch?user=me'
CONNECT TO 'mem:month-end' BY DEFAULT;

CREATE TABLE tax_rate (
  country CHAR(2) NOT NULL, valid_from DATE NOT NULL, rate DECIMAL(5,4) NOT NULL,
  PRIMARY KEY (country, valid_from));
CREATE TABLE subscription (
  id INTEGER NOT NULL PRIMARY KEY, country CHAR(2) NOT NULL, seats INTEGER NOT NULL,
  monthly DECIMAL(8,2) NOT NULL, billed_until DATE NOT NULL);
CREATE TABLE invoice (
  subscription INTEGER NOT NULL REFERENCES subscription (id), issued DATE NOT NULL,
  code VARCHAR(20) NOT NULL UNIQUE, net DECIMAL(10,2) NOT NULL, tax DECIMAL(10,2) NOT NULL,
  PRIMARY KEY (subscription, issued));
CREATE TABLE invoice_line (
  subscription INTEGER NOT NULL, issued DATE NOT NULL, item VARCHAR(20) NOT NULL,
  quantity INTEGER NOT NULL CHECK (quantity > 0), amount DECIMAL(10,2) NOT NULL,
  FOREIGN KEY (subscription, issued) REFERENCES invoice (subscription, issued));
CREATE TABLE not_billed (subscription INTEGER NOT NULL, state CHAR(5) NOT NULL);
CREATE COUNTER invoices FOR invoice (code) FORMAT 'INV-{YYYY}-{N:5}' RESET YEARLY BY issued ASSIGN ON INSERT;

REPLACE PROCEDURE bill (IN month_end DATE)
BEGIN
  DECLARE done INTEGER DEFAULT 0;
  FOR s AS due CURSOR WITH HOLD FOR
    SELECT id, country, seats, monthly, billed_until FROM subscription WHERE billed_until < month_end ORDER BY id
  DO
    BEGIN ATOMIC
      DECLARE tax DECIMAL(5,4);
      DECLARE base, extra DECIMAL(10,2);
      DECLARE UNDO HANDLER FOR SQLEXCEPTION INSERT INTO not_billed VALUES (s.id, SQLSTATE);

      SELECT rate INTO tax FROM tax_rate
      WHERE country = s.country AND valid_from <= month_end ORDER BY valid_from DESC LIMIT 1;
      SET base = s.monthly * (month_end - s.billed_until) / EXTRACT(DAY FROM month_end);
      SET extra = 2.50 * s.seats;

      INSERT INTO invoice (subscription, issued, net, tax) VALUES (s.id, month_end, base + extra, (base + extra) * tax);
      INSERT INTO invoice_line VALUES (s.id, month_end, 'Tariff', 1, base);
      INSERT INTO invoice_line VALUES (s.id, month_end, 'Seats', s.seats, extra);
      UPDATE subscription SET billed_until = month_end WHERE id = s.id;
    END;
    SET done = done + 1;
    IF done MOD 500 = 0 THEN COMMIT; END IF;
  END FOR;
END;

-- One subscription in a hundred has no tax rate, and one has no seats.
INSERT INTO tax_rate VALUES ('DE', DATE '2020-01-01', 0.19), ('NO', DATE '2020-01-01', 0.24), ('NO', DATE '2031-01-01', 0.25);
BEGIN
  DECLARE i INTEGER DEFAULT 1;
  WHILE i <= 1000 DO
    INSERT INTO subscription VALUES (
      i, CASE WHEN i MOD 100 = 37 THEN 'XX' WHEN i MOD 3 = 0 THEN 'NO' ELSE 'DE' END,
      CASE WHEN i MOD 100 = 73 THEN 0 ELSE i MOD 9 + 1 END, 9.90 + 20 * (i MOD 4), DATE '2030-12-31' + i MOD 5 * 6);
    SET i = i + 1;
  END WHILE;
END;
COMMIT;

EXPLAIN CALL bill(DATE '2031-01-31');
CALL bill(DATE '2031-01-31');
COMMIT;

SELECT COUNT(*) AS invoices, MIN(code) AS first_code, MAX(code) AS last_code, SUM(net + tax) AS total FROM invoice;
SELECT state, COUNT(*) AS not_billed FROM not_billed GROUP BY state ORDER BY state;
CHECK COUNTER invoices;
