CREATE TABLE lot (
  id int PRIMARY KEY, product int NOT NULL, expires date NOT NULL, on_hand int NOT NULL CHECK (on_hand >= 0));
CREATE INDEX ON lot (product);
CREATE TABLE demand (id int PRIMARY KEY, product int NOT NULL, qty int NOT NULL, state varchar(9));
CREATE TABLE pick (demand int REFERENCES demand, lot int REFERENCES lot, qty int NOT NULL);
INSERT INTO lot SELECT i, i % 100, DATE '2031-01-01' + i, i % 17 FROM generate_series(1, 300) i;
INSERT INTO demand SELECT i, i % 103, i % 7 + 1 FROM generate_series(1, {rows}) i;
-- The job:
CREATE PROCEDURE job ()
BEGIN
  DECLARE missing, taken INTEGER;
  DECLARE short CONDITION;
  FOR d AS demands CURSOR FOR SELECT id, product, qty FROM demand WHERE state IS NULL ORDER BY id DO
    BEGIN ATOMIC
      DECLARE UNDO HANDLER FOR short UPDATE demand SET state = 'backorder' WHERE CURRENT OF demands;
      SET missing = d.qty;
      picking: FOR l AS lots CURSOR FOR
        SELECT id, on_hand FROM lot WHERE product = d.product AND on_hand > 0 ORDER BY expires
      DO
        SET taken = LEAST(missing, l.on_hand);
        UPDATE lot SET on_hand = on_hand - taken WHERE CURRENT OF lots;
        INSERT INTO pick VALUES (d.id, l.id, taken);
        SET missing = missing - taken;
        IF missing = 0 THEN LEAVE picking; END IF;
      END FOR;
      IF missing > 0 THEN SIGNAL short; END IF;
      UPDATE demand SET state = 'picked' WHERE CURRENT OF demands;
    END;
  END FOR;
END;
