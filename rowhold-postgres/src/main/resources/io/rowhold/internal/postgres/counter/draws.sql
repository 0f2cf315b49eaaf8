-- What any client calls to draw, and what Rowhold's own draws share with a counter's functions.

-- The arguments are the values of the scope, then perhaps a date, all as text.
CREATE OR REPLACE FUNCTION rowhold.next_value(counter text, VARIADIC arguments text[] DEFAULT '{}')
  RETURNS text LANGUAGE plpgsql SET datestyle = 'ISO' AS $$
DECLARE
  path text[] := parse_ident(counter);
  name text := path[cardinality(path)];
  schema_name text;
  home regclass;
  value text;
BEGIN
  FOREACH schema_name IN ARRAY CASE cardinality(path) WHEN 1 THEN CAST(current_schemas(false) AS text[]) WHEN 2 THEN path[:1] ELSE '{}' END LOOP
    home := to_regclass(format('%I.%I', schema_name, rowhold.object_name('counter', name)));
    IF home IS NOT NULL THEN
      EXECUTE format('SELECT %I.%I($1, $2)', schema_name, rowhold.object_name('next', name)) INTO value USING home, arguments;
      RETURN value;
    END IF;
  END LOOP;
  RAISE 'There is no counter %. Check its spelling and schema.', counter USING ERRCODE = '42704';
END
$$;

CREATE OR REPLACE FUNCTION rowhold.counter_day(moment date, zone text) RETURNS date
  LANGUAGE sql IMMUTABLE RETURN moment;
CREATE OR REPLACE FUNCTION rowhold.counter_day(moment timestamp, zone text) RETURNS date
  LANGUAGE sql IMMUTABLE RETURN CAST(moment AS date);
CREATE OR REPLACE FUNCTION rowhold.counter_day(moment timestamptz, zone text) RETURNS date
  LANGUAGE sql IMMUTABLE RETURN CAST(moment AT TIME ZONE zone AS date);

-- Text with an offset is an instant. Any other is a local date or time.
CREATE OR REPLACE FUNCTION rowhold.counter_day(moment text, zone text) RETURNS date LANGUAGE sql STABLE
  RETURN CASE WHEN moment ~ ':[0-9.]+ *([+-][0-9:]+|Z|UTC)$'
    THEN rowhold.counter_day(CAST(moment AS timestamptz), zone)
    ELSE CAST(moment AS date) END;

-- Keeps ALTER and DROP COUNTER waiting. False if one of them came first, whatever the snapshot shows.
CREATE FUNCTION rowhold.hold_counter(schema_name text, name text, id bigint) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
  PERFORM pg_advisory_xact_lock_shared(id # CAST(rowhold.home(schema_name, name) AS bigint)), rowhold.learn_of_changes();
  RETURN coalesce(strpos(pg_get_functiondef(rowhold.definition(schema_name, name)), '{"id": ' || id || ',') > 0, false);
END
$$;

-- Whatever goes by the highest stored number must see every committed row.
CREATE FUNCTION rowhold.require_all_rows(counter text, target regclass) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  IF current_setting('transaction_isolation') NOT IN ('read committed', 'read uncommitted') THEN
    RAISE 'The counter % must see the latest rows, and at this isolation level it can''t.', counter
      USING ERRCODE = '0A000', HINT = 'Use READ COMMITTED.';
  ELSIF row_security_active(target) THEN
    RAISE 'The counter % must see every row of %, and a row policy may hide some.', counter, target
      USING ERRCODE = '42501', HINT = 'Use a role that bypasses the policy.';
  END IF;
END
$$;

-- What the transaction has drawn by MAX. A series is its period, a blank and its scope.
CREATE FUNCTION rowhold.unstored_draws(home oid) RETURNS jsonb LANGUAGE sql STABLE
  RETURN CAST(coalesce(nullif(current_setting('rowhold.max_' || CAST(home AS text), true), ''), '{}') AS jsonb);

CREATE FUNCTION rowhold.note_unstored_draw(home oid, series text, number numeric) RETURNS text LANGUAGE sql
  RETURN set_config('rowhold.max_' || CAST(home AS text),
    CAST(rowhold.unstored_draws(home) || jsonb_build_object(series, number) AS text), true);

-- Gives the highest number, stored or drawn, and notes that the series has moved on from it.
CREATE FUNCTION rowhold.advance_max(schema_name text, name text, target regclass, series text,
  start_with bigint, before_start bigint, span bigint, stored bigint) RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
  home oid := rowhold.home(schema_name, name);
  highest bigint := greatest(stored, CAST(rowhold.unstored_draws(home) ->> series AS bigint));
BEGIN
  PERFORM rowhold.require_all_rows(name, target);
  highest := CASE WHEN highest >= start_with THEN highest ELSE before_start END;
  series := rowhold.note_unstored_draw(home, series, CAST(highest AS numeric) + span);
  RETURN highest;
END
$$;

-- A role that may write rowhold.counter_values, as for NUMGEN, can't move another environment's counter back.
CREATE FUNCTION rowhold.keep_stored_values() RETURNS trigger LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
  IF TG_OP = 'UPDATE' AND NEW.last_value >= OLD.last_value
      AND (NEW.counter_id, NEW.scope, NEW.period) = (OLD.counter_id, OLD.scope, OLD.period) THEN
    RETURN NULL;
  END IF;
  RAISE 'Only the owner of rowhold.counter_values may move a counter back.' USING ERRCODE = '42501';
END
$$;
CREATE TRIGGER keep_values AFTER UPDATE OR DELETE ON rowhold.counter_values FOR EACH ROW
  WHEN (OLD.counter_id <> 0 AND NOT has_table_privilege(OLD.tableoid, 'UPDATE WITH GRANT OPTION'))
  EXECUTE FUNCTION rowhold.keep_stored_values();
