CREATE PROCEDURE job() LANGUAGE plpgsql AS $$
DECLARE
  v_line int; v_free int; v_calls int; v_minutes int; c record;
  v_rate numeric(6,4); v_amount numeric(12,4); v_running numeric(14,2) := 0;
BEGIN
  FOR v_line, v_free IN SELECT id, free_minutes FROM line WHERE rated_until IS NULL ORDER BY id LOOP
    v_amount := 0;
    v_calls := 0;
    FOR c IN SELECT zone, seconds FROM phone_call WHERE line = v_line ORDER BY started LOOP
      v_minutes := (c.seconds + 59) / 60;
      IF v_minutes <= v_free THEN
        v_free := v_free - v_minutes;
      ELSE
        SELECT per_minute INTO v_rate FROM zone WHERE code = c.zone;
        v_amount := v_amount + (v_minutes - v_free) * v_rate;
        v_free := 0;
      END IF;
      v_calls := v_calls + 1;
    END LOOP;

    BEGIN
      UPDATE line SET balance = balance - round(v_amount, 2), rated_until = DATE '2031-01-31' WHERE id = v_line;
      INSERT INTO charge VALUES (v_line, v_calls, v_amount, v_running + round(v_amount, 2));
      v_running := v_running + round(v_amount, 2);
    EXCEPTION WHEN OTHERS THEN
      INSERT INTO held_back VALUES (v_line, SQLSTATE);
    END;
  END LOOP;
END $$;
