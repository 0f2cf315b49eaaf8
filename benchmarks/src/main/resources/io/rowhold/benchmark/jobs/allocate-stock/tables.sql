CREATE TABLE lot (id int PRIMARY KEY, sku int NOT NULL, received date NOT NULL, on_hand int NOT NULL CHECK (on_hand >= 0), cost numeric(8,2) NOT NULL);
CREATE INDEX ON lot (sku, received);
CREATE TABLE order_line (id int PRIMARY KEY, sku int NOT NULL, wanted int NOT NULL, state char(1) NOT NULL DEFAULT 'N', cost numeric(12,2));
CREATE TABLE pick (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, line int NOT NULL REFERENCES order_line, lot int NOT NULL REFERENCES lot, quantity int NOT NULL);
CREATE TABLE backorder (sku int PRIMARY KEY, quantity int NOT NULL);

-- Each article has four lots and ten order lines, and about a third of the articles run out.
INSERT INTO lot SELECT i, i % ({rows} / 10), DATE '2030-06-01' + i % 97, 5 + i % 31, 1 + i % 53 / 4.0 FROM generate_series(1, {rows} * 4 / 10) i;
INSERT INTO order_line (id, sku, wanted) SELECT i, i * 7 % ({rows} / 10), 1 + i % 13 FROM generate_series(1, {rows}) i;
ANALYZE lot, order_line;
