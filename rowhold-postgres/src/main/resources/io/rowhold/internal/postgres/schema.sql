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

-- A row for each counter. ALTER COUNTER gives it a new id, so no draw can follow an old definition.
-- The source is the method's table, sequence or procedure.
CREATE TABLE rowhold.counters (
  id bigint PRIMARY KEY,
  schema_name text NOT NULL,
  name text NOT NULL,
  table_schema text,
  table_name text,
  column_name text,
  scopes text NOT NULL,
  method text NOT NULL,
  source_schema text,
  source_name text,
  source_column text,
  locator text,
  cache_size integer NOT NULL,
  start_with bigint NOT NULL,
  increment_by bigint NOT NULL,
  max_value bigint NOT NULL,
  format text,
  reset_period text,
  date_column text,
  time_zone text NOT NULL,
  assign_on text,
  UNIQUE (name, schema_name),
  UNIQUE (table_name, table_schema, column_name)
);

-- Every INSERT must know whether its table has a counter.
GRANT SELECT ON rowhold.counters TO PUBLIC;

-- The values of ROW and AUTONOMOUS counters. The free space lets an update stay on its page.
CREATE TABLE rowhold.counter_values (
  counter_id bigint NOT NULL,
  scope text NOT NULL,
  period text NOT NULL,
  last_value bigint NOT NULL,
  PRIMARY KEY (counter_id, scope, period)
) WITH (fillfactor = 50);

-- For ASSIGN ON COMMIT. A placeholder need only differ from those of the rows not yet committed.
CREATE SEQUENCE rowhold.placeholders AS integer CYCLE;
GRANT USAGE ON SEQUENCE rowhold.placeholders TO PUBLIC;

-- The source of each stored procedure. It runs with its caller's privileges, so whoever may write
-- here can act as any caller.
CREATE TABLE rowhold.procedures (
  name text NOT NULL,
  schema_name text NOT NULL,
  source text NOT NULL,
  PRIMARY KEY (name, schema_name)
);
GRANT SELECT ON rowhold.procedures TO PUBLIC;

-- Wakes the consumers that wait in other processes. A trigger that calls it makes a table a queue.
-- Commits that notify go one at a time, so it does so only while a listener holds this lock.
CREATE FUNCTION rowhold.announce_rows() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF NOT pg_try_advisory_xact_lock_shared(1919907688, 1903519093) THEN
    PERFORM pg_notify('rowhold_queues', TG_TABLE_NAME);
  END IF;
  RETURN NULL;
END
$$;
