-- Each line takes what the lines before it have left, from the oldest lots first.
REPLACE PROCEDURE take (IN line INTEGER, IN article INTEGER, INOUT missing INTEGER, OUT total DECIMAL(12,2))
BEGIN
  DECLARE taken INTEGER;
  SET total = 0;
  lots: FOR l AS SELECT id, on_hand, cost FROM lot WHERE sku = article AND on_hand > 0 ORDER BY received, id DO
    SET taken = LEAST(l.on_hand, missing);
    UPDATE lot SET on_hand = on_hand - taken WHERE id = l.id;
    INSERT INTO pick (line, lot, quantity) VALUES (:line, l.id, taken);
    SET total = total + taken * l.cost;
    SET missing = missing - taken;
    IF missing = 0 THEN LEAVE lots; END IF;
  END FOR lots;
END;

REPLACE PROCEDURE job ()
BEGIN
  DECLARE missing INTEGER;
  DECLARE total DECIMAL(12,2);
  FOR o AS waiting CURSOR FOR SELECT id, sku, wanted FROM order_line WHERE state = 'N' ORDER BY id DO
    SET missing = o.wanted;
    CALL take(o.id, o.sku, missing, total);
    UPDATE order_line SET state = CASE WHEN missing = 0 THEN 'A' ELSE 'B' END, cost = total WHERE CURRENT OF waiting;
    IF missing > 0 THEN
      INSERT INTO backorder VALUES (o.sku, missing)
      ON CONFLICT (sku) DO UPDATE SET quantity = backorder.quantity + EXCLUDED.quantity;
    END IF;
  END FOR;
END;
