CREATE TABLE line (id int PRIMARY KEY, free_minutes int NOT NULL, balance numeric(10,2) NOT NULL, rated_until date);
CREATE TABLE zone (code char(1) PRIMARY KEY, per_minute numeric(6,4) NOT NULL);
CREATE TABLE phone_call (line int REFERENCES line, started timestamp, zone char(1) NOT NULL, seconds int NOT NULL, PRIMARY KEY (line, started));
CREATE TABLE charge (line int PRIMARY KEY, calls int NOT NULL, amount numeric(8,2) NOT NULL CHECK (amount < 40), running numeric(14,2) NOT NULL);
CREATE TABLE held_back (line int NOT NULL, state char(5) NOT NULL);

INSERT INTO zone VALUES ('L', 0.0290), ('N', 0.0900), ('W', 0.9900);
INSERT INTO line SELECT i, i % 4 * 10, 100 FROM generate_series(1, {rows}) i;
-- A line has up to six calls, and a few lines run up more than may be charged.
INSERT INTO phone_call
SELECT i, TIMESTAMP '2031-01-01' + (n * 4001 + i % 1000) * interval '1 minute', (ARRAY['L', 'L', 'N', 'N', 'W'])[(i + n * n) % 5 + 1], 20 + (i * 37 + n * 811) % 1700
FROM generate_series(1, {rows}) i, generate_series(1, i % 7) n;
ANALYZE line, zone, phone_call;
