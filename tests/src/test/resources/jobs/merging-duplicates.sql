CREATE TABLE customer (id int PRIMARY KEY, email varchar(40) NOT NULL, points int NOT NULL);
CREATE TABLE former_customer (id int, email varchar(40), points int);
CREATE TABLE sale (id int PRIMARY KEY, customer int NOT NULL REFERENCES customer);
CREATE INDEX ON sale (customer);
INSERT INTO customer SELECT i, (ARRAY['a', 'A'])[i % 2 + 1] || i * 3 / 7 || '@shop', i FROM generate_series(1, {rows}) i;
INSERT INTO sale SELECT i, i FROM generate_series(1, {rows}, 2) i;
-- The job:
CREATE PROCEDURE job ()
BEGIN
  DECLARE v_id, v_points, kept INTEGER;
  DECLARE v_email, last_email VARCHAR(40) UPPERCASE;
  DECLARE done INTEGER DEFAULT 0;
  DECLARE c CURSOR FOR SELECT id, email, points FROM customer ORDER BY UPPER(email), id FOR UPDATE;
  OPEN c;
  FETCH c INTO v_id, v_email, v_points;
  WHILE SQLCODE = 0 DO
    IF v_email = last_email THEN
      UPDATE sale SET customer = kept WHERE customer = v_id;
      UPDATE customer SET points = points + v_points WHERE id = kept;
      INSERT INTO former_customer VALUES (v_id, v_email, v_points);
      DELETE FROM customer WHERE id = v_id;
    ELSE
      SET kept = v_id;
      SET last_email = v_email;
    END IF;
    FETCH c INTO v_id, v_email, v_points;
  END WHILE;
  CLOSE c;
END;
