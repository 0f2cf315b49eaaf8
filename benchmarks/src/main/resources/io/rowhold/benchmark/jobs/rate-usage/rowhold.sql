-- Free minutes go to a line's earliest calls, so its calls are rated in order.
REPLACE PROCEDURE job ()
BEGIN
  DECLARE v_line, v_free, v_calls, v_minutes INTEGER;
  DECLARE v_rate DECIMAL(6,4);
  DECLARE v_amount DECIMAL(12,4);
  DECLARE v_running DECIMAL(14,2) DEFAULT 0;
  DECLARE finished INTEGER DEFAULT 0;
  DECLARE lines CURSOR FOR SELECT id, free_minutes FROM line WHERE rated_until IS NULL ORDER BY id;
  DECLARE CONTINUE HANDLER FOR NOT FOUND SET finished = 1;

  OPEN lines;
  FETCH lines INTO v_line, v_free;
  WHILE finished = 0 DO
    SET v_amount = 0;
    SET v_calls = 0;
    FOR c AS SELECT zone, seconds FROM phone_call WHERE line = v_line ORDER BY started DO
      SET v_minutes = (c.seconds + 59) / 60;
      IF v_minutes <= v_free THEN
        SET v_free = v_free - v_minutes;
      ELSE
        SELECT per_minute INTO v_rate FROM zone WHERE code = c.zone;
        SET v_amount = v_amount + (v_minutes - v_free) * v_rate;
        SET v_free = 0;
      END IF;
      SET v_calls = v_calls + 1;
    END FOR;

    BEGIN ATOMIC
      DECLARE UNDO HANDLER FOR SQLEXCEPTION INSERT INTO held_back VALUES (v_line, SQLSTATE);
      UPDATE line SET balance = balance - ROUND(v_amount, 2), rated_until = DATE '2031-01-31' WHERE id = v_line;
      INSERT INTO charge VALUES (v_line, v_calls, v_amount, v_running + ROUND(v_amount, 2));
      SET v_running = v_running + ROUND(v_amount, 2);
    END;
    FETCH lines INTO v_line, v_free;
  END WHILE;
  CLOSE lines;
END;
