-- Rowhold's own objects. Run this in one transaction.

-- An administrator may have made the schema for a role that can't, which IF NOT EXISTS refuses.
DO $$
BEGIN
  IF NOT EXISTS (SELECT FROM pg_catalog.pg_namespace WHERE nspname = 'rowhold') THEN
    CREATE SCHEMA rowhold;
  END IF;
END
$$;

-- One row: the format version, and the options of START DBE. NULL means none.
CREATE TABLE rowhold.environment (
  only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
  format_version integer NOT NULL,
  maximum_timeout_millis bigint,
  default_timeout_millis bigint,
  maximum_row_locks bigint
);
INSERT INTO rowhold.environment (format_version) VALUES (2);

-- Every connection reads the options.
GRANT USAGE ON SCHEMA rowhold TO PUBLIC;
GRANT SELECT ON rowhold.environment TO PUBLIC;

-- The values of NUMGEN, and of the counters that other environments keep here with AUTONOMOUS IN.
-- The free space lets an update stay on its page.
CREATE TABLE rowhold.counter_values (
  counter_id bigint NOT NULL,
  scope text NOT NULL,
  period text NOT NULL,
  last_value bigint NOT NULL,
  PRIMARY KEY (counter_id, scope, period)
) WITH (fillfactor = 50);
