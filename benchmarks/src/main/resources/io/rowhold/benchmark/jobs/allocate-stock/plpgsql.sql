CREATE FUNCTION take(p_line int, article int, INOUT missing int, OUT total numeric) LANGUAGE plpgsql AS $$
DECLARE
  l record; taken int;
BEGIN
  total := 0;
  FOR l IN SELECT id, on_hand, cost FROM lot WHERE sku = article AND on_hand > 0 ORDER BY received, id LOOP
    taken := LEAST(l.on_hand, missing);
    UPDATE lot SET on_hand = on_hand - taken WHERE id = l.id;
    INSERT INTO pick (line, lot, quantity) VALUES (p_line, l.id, taken);
    total := total + taken * l.cost;
    missing := missing - taken;
    EXIT WHEN missing = 0;
  END LOOP;
END $$;

CREATE PROCEDURE job() LANGUAGE plpgsql AS $$
DECLARE
  waiting CURSOR FOR SELECT id, sku, wanted FROM order_line WHERE state = 'N' ORDER BY id FOR UPDATE;
  got record;
BEGIN
  FOR o IN waiting LOOP
    got := take(o.id, o.sku, o.wanted);
    UPDATE order_line SET state = CASE WHEN got.missing = 0 THEN 'A' ELSE 'B' END, cost = got.total WHERE CURRENT OF waiting;
    IF got.missing > 0 THEN
      INSERT INTO backorder VALUES (o.sku, got.missing)
      ON CONFLICT (sku) DO UPDATE SET quantity = backorder.quantity + EXCLUDED.quantity;
    END IF;
  END LOOP;
END $$;
