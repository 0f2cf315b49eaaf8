CREATE TABLE subscription (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  customer text NOT NULL,
  seats integer NOT NULL,
  price numeric(12, 2) NOT NULL
);
