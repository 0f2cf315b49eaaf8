-- The counter of the programs that don't use Rowhold.
CREATE TABLE series (entity char(2) PRIMARY KEY, last bigint NOT NULL);
INSERT INTO series VALUES ('EU', 0), ('NO', 0);
