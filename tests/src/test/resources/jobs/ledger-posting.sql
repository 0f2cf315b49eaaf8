CREATE TABLE entry (id int PRIMARY KEY, batch int NOT NULL, account int NOT NULL, amount numeric(12,2) NOT NULL);
CREATE INDEX ON entry (batch);
CREATE TABLE balance (account int PRIMARY KEY, amount numeric(14,2) NOT NULL);
CREATE TABLE voucher (batch int PRIMARY KEY, num bigint NOT NULL, mean numeric(12,2), posted timestamp(0) NOT NULL);
CREATE TABLE reject (id int GENERATED ALWAYS AS IDENTITY, batch int, why varchar(80));
INSERT INTO entry
SELECT i, (i + 1) / 2, i * 7 % 50, (i + 1) / 2 * 1.25 * (i % 2 * 2 - 1) + CAST(i % 97 = 0 AS int)
FROM generate_series(1, 2 * {rows}) i;
-- The job:
CREATE COUNTER vouchers FOR voucher (num);
CREATE PROCEDURE post (IN wanted INTEGER, OUT entries INTEGER)
BEGIN
  SET entries = 0;
  FOR e AS SELECT account, amount FROM entry WHERE batch = wanted ORDER BY id DO
    INSERT INTO balance VALUES (e.account, e.amount)
    ON CONFLICT (account) DO UPDATE SET amount = balance.amount + EXCLUDED.amount;
    SET entries = entries + 1;
  END FOR;
END;
CREATE PROCEDURE job ()
BEGIN
  DECLARE entries INTEGER;
  DECLARE why VARCHAR(80);
  FOR b AS batches CURSOR WITH HOLD FOR
    SELECT batch, SUM(amount) AS net, SUM(ABS(amount)) AS gross FROM entry GROUP BY batch ORDER BY batch
  DO
    BEGIN ATOMIC
      DECLARE UNDO HANDLER FOR SQLEXCEPTION
      BEGIN
        GET DIAGNOSTICS EXCEPTION 1 why = MESSAGE_TEXT;
        INSERT INTO reject (batch, why) VALUES (b.batch, why);
      END;
      CALL post(b.batch, entries);
      IF COALESCE(b.net, 0) <> 0 THEN
        SIGNAL SQLSTATE 'U0001' SET MESSAGE_TEXT = 'Off by ' || TRIM(b.net);
      END IF;
      INSERT INTO voucher VALUES (b.batch, NEXT VALUE FOR vouchers, b.gross / entries, TIMESTAMP '2031-01-31 12:00:00');
    END;
    IF b.batch MOD 250 = 0 THEN COMMIT; END IF;
  END FOR;
END;
