CREATE TABLE tier (above int PRIMARY KEY, up_to int, price numeric(6,4) NOT NULL);
CREATE TABLE meter (id int PRIMARY KEY, units int NOT NULL, discount numeric, billed boolean NOT NULL DEFAULT false);
CREATE TABLE invoice (meter int PRIMARY KEY, code varchar(20) UNIQUE, amount numeric(10,2) NOT NULL);
INSERT INTO tier VALUES (0, 100, 0.2100), (100, 500, 0.1725), (500, NULL, 0.0999);
INSERT INTO meter SELECT i, i * 13 % 900, CASE WHEN i % 5 = 0 THEN 0.15 END FROM generate_series(1, {rows}) i;
INSERT INTO invoice SELECT i, 'old-' || i, 1 FROM generate_series(1, {rows}, 9) i;
-- The job:
CREATE COUNTER invoices FOR invoice (code) FORMAT 'U-{N:6}' ASSIGN ON INSERT;
CREATE PROCEDURE job ()
BEGIN
  DECLARE total DECIMAL(12,4);
  DECLARE v_code VARCHAR(20);
  FOR m AS c CURSOR FOR SELECT id, units, discount FROM meter WHERE NOT billed ORDER BY id DO
    SET total = 0;
    FOR t AS
      SELECT (LEAST(m.units, COALESCE(up_to, m.units)) - above) * price AS charge FROM tier WHERE above < m.units
    DO
      SET total = total + ROUND(t.charge, 2);
    END FOR;
    SET total = total * (1 - COALESCE(m.discount, 0));
    INSERT INTO invoice (meter, amount) VALUES (m.id, total)
    ON CONFLICT (meter) DO UPDATE SET amount = invoice.amount + EXCLUDED.amount
    RETURNING code INTO v_code;
    UPDATE meter SET billed = v_code IS NOT NULL WHERE CURRENT OF c;
  END FOR;
END;
