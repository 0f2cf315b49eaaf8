-- What format 2 stored when it ran ../format-1/made-by.sql, dumped as that file says. Only the schema
-- on PostgreSQL has this version. Later releases must open this unchanged, so never make it again.

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

CREATE SCHEMA rowhold;

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE rowhold.counters (
    id bigint NOT NULL,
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
    assign_on text
);

CREATE FUNCTION rowhold.advance_column(c rowhold.counters, scopes text[], span bigint, OUT number bigint, OUT changed bigint) RETURNS record
    LANGUAGE plpgsql
    AS $_$
DECLARE
  parent regclass := format('%I.%I', c.source_schema, c.source_name);
  hash integer := hashtext(parent::oid::text || scopes::text);
  earlier tid := rowhold.recall_place(hash);
  place tid;
  command text := format(
    'UPDATE %s SET %2$I = CASE WHEN %2$I >= $2 THEN %2$I ELSE $3 END + $4 WHERE %3$s',
    parent, c.source_column, rowhold.parent_test(c));
  -- A role that may read only some columns may not read ctid.
  result text := format(' RETURNING %I, %s', c.source_column,
    CASE WHEN has_table_privilege(parent, 'SELECT') THEN 'ctid' ELSE 'NULL::tid' END);
BEGIN
  changed := 0;
  IF earlier IS NOT NULL AND has_table_privilege(parent, 'SELECT') THEN
    EXECUTE command || ' AND ctid = $5' || result
    INTO number, place USING scopes, c.start_with, c.start_with - c.increment_by, span, earlier;
    GET DIAGNOSTICS changed = ROW_COUNT;
  END IF;
  IF changed = 0 THEN
    -- INTO would refuse a second row of a control table, with an error that names no counter.
    EXECUTE 'WITH drawn (number, place) AS (' || command || result || ')'
      ' SELECT max(number), max(place), count(*) FROM drawn'
    INTO number, place, changed USING scopes, c.start_with, c.start_with - c.increment_by, span;
  END IF;
  IF changed <> 1 THEN
    number := NULL;
  ELSIF place IS NOT NULL THEN
    result := rowhold.remember_place(hash, earlier, place);
  END IF;
END
$_$;

CREATE FUNCTION rowhold.advance_max(counter bigint, series text, start_with bigint, before_start bigint, span bigint, stored bigint) RETURNS bigint
    LANGUAGE plpgsql
    AS $$
DECLARE
  highest bigint := greatest(stored, rowhold.unstored_draw(counter, series));
BEGIN
  highest := CASE WHEN highest >= start_with THEN highest ELSE before_start END;
  series := rowhold.note_unstored_draw(counter, series, highest::numeric + span);
  RETURN highest;
END
$$;

CREATE FUNCTION rowhold.advance_row(counter bigint, scope_key text, period_key text, span bigint, before_start bigint, highest bigint) RETURNS bigint
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    AS $$
DECLARE
  hash integer := hashtext(counter::text || ' ' || period_key || ' ' || scope_key);
  earlier tid := rowhold.recall_place(hash);
  place tid;
  number bigint;
BEGIN
  IF earlier IS NOT NULL THEN
    UPDATE rowhold.counter_values SET last_value = last_value + span
    WHERE ctid = earlier AND last_value <= highest
      AND (counter_id, scope, period) IS NOT DISTINCT FROM (counter, scope_key, period_key)
    RETURNING last_value, ctid INTO number, place;
  END IF;
  IF number IS NULL THEN
    UPDATE rowhold.counter_values SET last_value = last_value + span
    WHERE counter_id = counter AND scope = scope_key AND period = period_key AND last_value <= highest
    RETURNING last_value, ctid INTO number, place;
  END IF;
  IF number IS NULL THEN
    IF NOT rowhold.hold_counter(counter) THEN
      RETURN NULL;
    END IF;
    INSERT INTO rowhold.counter_values AS known VALUES (counter, scope_key, period_key, before_start + span)
    ON CONFLICT (counter_id, scope, period) DO UPDATE SET last_value = known.last_value + span
    WHERE known.last_value <= highest
    RETURNING last_value, ctid INTO number, place;
  END IF;
  IF number IS NOT NULL THEN
    scope_key := rowhold.remember_place(hash, earlier, place);
  END IF;
  RETURN number;
END
$$;

CREATE FUNCTION rowhold.announce_rows() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
  IF NOT pg_try_advisory_xact_lock_shared(1919907688, 1903519093) THEN
    PERFORM pg_notify('rowhold_queues', TG_TABLE_NAME);
  END IF;
  RETURN NULL;
END
$$;

CREATE FUNCTION rowhold.await_writers(counter bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
  EXECUTE (SELECT format('LOCK TABLE %I.%I IN SHARE ROW EXCLUSIVE MODE', table_schema, table_name)
    FROM rowhold.counters WHERE id = counter);
END
$$;

CREATE FUNCTION rowhold.counter_day(moment date, zone text) RETURNS date
    LANGUAGE sql IMMUTABLE
    RETURN moment;

CREATE FUNCTION rowhold.counter_day(moment timestamp with time zone, zone text) RETURNS date
    LANGUAGE sql IMMUTABLE
    RETURN ((moment AT TIME ZONE zone))::date;

CREATE FUNCTION rowhold.counter_day(moment text, zone text) RETURNS date
    LANGUAGE sql STABLE
    RETURN CASE WHEN (moment ~ ':[0-9.]+ *([+-][0-9:]+|Z|UTC)$'::text) THEN rowhold.counter_day((moment)::timestamp with time zone, zone) ELSE (moment)::date END;

CREATE FUNCTION rowhold.counter_day(moment timestamp without time zone, zone text) RETURNS date
    LANGUAGE sql IMMUTABLE
    RETURN (moment)::date;

CREATE FUNCTION rowhold.counter_text(c rowhold.counters, scopes text[], day date, number bigint) RETURNS text
    LANGUAGE plpgsql STABLE
    AS $$
DECLARE
  names text[] := string_to_array(c.scopes, ',');
  fixed text[] := CASE c.reset_period WHEN 'YEARLY' THEN '{YYYY,YY}' WHEN 'MONTHLY' THEN '{YYYY,YY,MM}'
    WHEN 'DAILY' THEN '{YYYY,YY,MM,DD}' ELSE '{}' END;
  result text := '';
  piece text;
  field boolean := true;
  scope integer;
  separator text;
BEGIN
  -- Literal text and fields take turns.
  FOREACH piece IN ARRAY string_to_array(translate(coalesce(c.format, '{N}'), '}', '{'), '{') LOOP
    field := NOT field;
    IF field AND split_part(piece, ':', 1) = 'N' THEN
      result := result || coalesce(
        lpad(number::text, greatest(length(number::text), nullif(substr(piece, 3), '')::integer), '0'),
        '([0-9]{1,18})');
    ELSIF field AND piece IN ('YYYY', 'YY', 'MM', 'DD') THEN
      result := result || CASE WHEN number IS NULL AND piece <> ALL (fixed)
        THEN repeat('[0-9]', length(piece)) ELSE to_char(day, piece) END;
    ELSE
      IF field THEN
        IF cardinality(names) > 1 AND strpos(scopes[scope], separator) > 0 THEN
          PERFORM rowhold.refuse_separator(c, names[scope], scopes[scope], separator);
        END IF;
        scope := coalesce(array_position(names, piece), array_position(names, lower(piece)));
        piece := scopes[scope];
        separator := NULL;
      ELSE
        separator := coalesce(separator, nullif(left(ltrim(piece, '0123456789'), 1), ''));
      END IF;
      result := result || CASE WHEN number IS NULL
        THEN regexp_replace(piece, '([!-/:-@[-`{-~])', E'\\\\\\1', 'g') ELSE piece END;
    END IF;
  END LOOP;
  RETURN result;
END
$$;

CREATE FUNCTION rowhold.counter_triggers_work(counter bigint) RETURNS boolean
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
DECLARE
  c rowhold.counters;
  target regclass;
  members oid[];
  needed name[] := ARRAY['rowhold_' || counter || '_number'];
BEGIN
  SELECT * INTO c FROM rowhold.counters WHERE id = counter;
  target := to_regclass(quote_ident(c.table_schema) || '.' || quote_ident(c.table_name));
  IF c.assign_on = 'ON_COMMIT' THEN
    needed := needed || ('rowhold_' || counter || '_keep')::name;
    IF (SELECT attnotnull FROM pg_attribute WHERE attrelid = target AND attname = c.column_name) THEN
      needed := needed || ('rowhold_' || counter || '_placeholder')::name;
    END IF;
  END IF;
  IF EXISTS (SELECT FROM pg_partitioned_table WHERE partrelid = target) THEN
    members := ARRAY(SELECT relid FROM pg_partition_tree(target));
  END IF;
  RETURN count(*) = cardinality(needed) * coalesce(cardinality(members), 1) FROM pg_trigger
  WHERE tgrelid = ANY (coalesce(members, ARRAY[target::oid])) AND tgname = ANY (needed)
    AND tgenabled::text IN ('A', CASE current_setting('session_replication_role') WHEN 'replica' THEN 'R' ELSE 'O' END);
END
$$;

CREATE FUNCTION rowhold.draw(c rowhold.counters, scopes text[], moment text) RETURNS text
    LANGUAGE plpgsql
    AS $$
DECLARE
  day date;
  period_key text := '';
  scope_key text := '';
  number bigint;
  value text;
BEGIN
  FOR i IN 1 .. cardinality(scopes) LOOP
    IF scopes[i] IS NULL THEN
      RAISE 'The scope % of the counter % is NULL. Give it a value.', split_part(c.scopes, ',', i), c.name
        USING ERRCODE = '23502';
    END IF;
    scope_key := scope_key || CASE WHEN i > 1 THEN ',' ELSE '' END
      || replace(replace(scopes[i], E'\\', E'\\\\'), ',', E'\\,');
  END LOOP;
  IF c.reset_period IS NOT NULL OR c.format IS NOT NULL THEN
    day := coalesce(rowhold.counter_day(moment, c.time_zone), rowhold.counter_day(now(), c.time_zone));
    period_key := left(to_char(day, 'YYYY-MM-DD'),
      CASE c.reset_period WHEN 'YEARLY' THEN 4 WHEN 'MONTHLY' THEN 7 WHEN 'DAILY' THEN 10 ELSE 0 END);
    IF NOT day BETWEEN '0001-01-01' AND '9999-12-31' OR (c.reset_period IS NOT NULL
        AND strpos(c.format, '{YYYY}') = 0 AND NOT day BETWEEN '1970-01-01' AND '2069-12-31') THEN
      RAISE 'The counter % can''t print the year of %. Check the date.', c.name, day USING ERRCODE = '22008';
    END IF;
  END IF;
  IF c.method = 'ROW' THEN
    number := rowhold.draw_from_row(c, scope_key, period_key);
  ELSIF c.method = 'COLUMN' THEN
    number := rowhold.draw_from_column(c, scopes);
  ELSIF c.method = 'MAX' THEN
    number := rowhold.draw_from_max(c, scopes, day, scope_key, period_key);
  ELSIF c.method = 'SEQUENCE' THEN
    PERFORM rowhold.require_counter(c);
    number := nextval(format('%I.%I',
      coalesce(c.source_schema, 'rowhold'), coalesce(c.source_name, 'counter_' || c.id)));
  ELSE
    RAISE 'The counter % uses %, which only Rowhold can draw from.', c.name, c.method USING ERRCODE = '0A000';
  END IF;
  IF number > c.max_value THEN
    RAISE 'The counter % has reached its MAXVALUE of %.', c.name, c.max_value USING ERRCODE = '2200H';
  END IF;
  value := CASE WHEN c.format IS NULL THEN number::text ELSE rowhold.counter_text(c, scopes, day, number) END;
  scope_key := set_config('rowhold.drawn_' || c.id, extract(epoch FROM clock_timestamp()) || ' ' || value, false);
  RETURN value;
END
$$;

CREATE FUNCTION rowhold.draw_for_row(c rowhold.counters, fields jsonb) RETURNS text
    LANGUAGE plpgsql
    AS $$
DECLARE
  scopes text[] := string_to_array(c.scopes, ',');
  value text;
BEGIN
  IF fields -> c.column_name IS NULL OR fields -> coalesce(c.date_column, c.column_name) IS NULL THEN
    RAISE 'A column of the counter % has been renamed. Give it its name back, or make the counter anew.', c.name
      USING ERRCODE = '42703';
  END IF;
  FOR i IN 1 .. cardinality(scopes) LOOP
    value := fields ->> scopes[i];
    -- Only the padding of CHAR is no part of a scope.
    IF value LIKE '% ' THEN
      SELECT CASE WHEN format_type(coalesce(nullif(typbasetype, 0), atttypid), -1) = 'bpchar'
        THEN rtrim(value) ELSE value END
      INTO value FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid
      WHERE attrelid = format('%I.%I', c.table_schema, c.table_name)::regclass AND attname = scopes[i];
    END IF;
    scopes[i] := value;
  END LOOP;
  IF c.date_column IS NOT NULL AND c.format IS NULL AND fields ->> c.date_column IS NULL THEN
    RAISE 'The counter % takes its period from %, which is NULL. Give it a value.', c.name, c.date_column
      USING ERRCODE = '23502';
  END IF;
  RETURN rowhold.draw(c, scopes, fields ->> c.date_column);
END
$$;

CREATE FUNCTION rowhold.draw_from_column(c rowhold.counters, scopes text[]) RETURNS bigint
    LANGUAGE plpgsql
    AS $$
DECLARE
  moved record;
BEGIN
  PERFORM rowhold.require_counter(c);
  moved := rowhold.advance_column(c, scopes, c.increment_by);
  IF moved.changed <> 1 THEN
    RAISE 'The counter % needs one row of % to keep its value in, and found %.',
      c.name, format('%I.%I', c.source_schema, c.source_name)::regclass, moved.changed
      USING ERRCODE = CASE moved.changed WHEN 0 THEN '23503' ELSE '21000' END;
  END IF;
  RETURN moved.number;
END
$$;

CREATE FUNCTION rowhold.draw_from_max(c rowhold.counters, scopes text[], day date, scope_key text, period_key text) RETURNS bigint
    LANGUAGE plpgsql
    AS $_$
DECLARE
  target regclass := format('%I.%I', c.table_schema, c.table_name);
  test text;
  value text := quote_ident(c.column_name);
  number bigint;
BEGIN
  IF current_setting('transaction_isolation') NOT IN ('read committed', 'serializable') THEN
    RAISE 'The counter % uses MAX, which can''t see the latest rows at this isolation level.', c.name
      USING ERRCODE = '0A000', HINT = 'Use READ COMMITTED.';
  END IF;
  PERFORM rowhold.require_counter(c);
  PERFORM rowhold.lock_series(c.id, scope_key, period_key);
  SELECT string_agg(format(' AND %I = CAST($1[%s] AS %s)', attname, place, format_type(atttypid, -1)), '')
  INTO test
  FROM unnest(string_to_array(c.scopes, ',')) WITH ORDINALITY AS part (name, place)
  JOIN pg_attribute ON attrelid = target AND attname = part.name;
  IF c.format IS NULL AND c.reset_period IS NOT NULL THEN
    test := concat(test, format(' AND starts_with(to_char(rowhold.counter_day(%I, %L), ''YYYY-MM-DD''), $2)',
      c.date_column, c.time_zone));
  END IF;
  IF c.format IS NOT NULL OR EXISTS (SELECT FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid
      WHERE attrelid = target AND attname = c.column_name AND typcategory = 'S') THEN
    value := format('CAST(substring(CAST(%s AS text) FROM $3) AS bigint)', value);
  END IF;
  EXECUTE format('SELECT max(%s) FROM %s WHERE true %s', value, target, test)
  INTO number USING scopes, period_key, '^' || rowhold.counter_text(c, scopes, day, NULL) || '$';
  RETURN c.increment_by + rowhold.advance_max(
    c.id, period_key || ' ' || scope_key, c.start_with, c.start_with - c.increment_by, c.increment_by, number);
END
$_$;

CREATE FUNCTION rowhold.draw_from_row(c rowhold.counters, scope_key text, period_key text) RETURNS bigint
    LANGUAGE plpgsql
    AS $$
DECLARE
  number bigint := rowhold.advance_row(
    c.id, scope_key, period_key, c.increment_by, c.start_with - c.increment_by, 9223372036854775807);
BEGIN
  IF number IS NULL THEN
    RAISE 'The counter % has just been altered or dropped. Run the transaction again.', c.name
      USING ERRCODE = '40001';
  END IF;
  RETURN number;
END
$$;

CREATE FUNCTION rowhold.give_placeholder() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
  RETURN jsonb_populate_record(NEW,
    jsonb_build_object(TG_ARGV[1], -1 - nextval('rowhold.placeholders') % TG_ARGV[2]::bigint));
END
$$;

CREATE FUNCTION rowhold.hold_counter(counter bigint) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
BEGIN
  PERFORM pg_advisory_xact_lock_shared(counter);
  RETURN EXISTS (SELECT FROM rowhold.counters WHERE id = counter);
END
$$;

CREATE FUNCTION rowhold.install_counter_triggers(counter bigint) RETURNS void
    LANGUAGE plpgsql
    AS $_$
DECLARE
  c rowhold.counters;
  target regclass;
  stored record;
  unnumbered text;
BEGIN
  SELECT * INTO STRICT c FROM rowhold.counters WHERE id = counter;
  target := format('%I.%I', c.table_schema, c.table_name);
  SELECT attnotnull AS required, typcategory = 'N' AS is_number, CASE
      WHEN atttypid = 'smallint'::regtype THEN 32767
      WHEN atttypid = 'numeric'::regtype AND atttypmod > 0 THEN 10::numeric ^ least(atttypmod >> 16, 10) - 1
      ELSE 2147483647 END::bigint AS room
  INTO STRICT stored FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid
  WHERE attrelid = target AND attname = c.column_name;
  PERFORM rowhold.remove_counter_triggers(counter);
  IF c.assign_on = 'ON_INSERT' THEN
    EXECUTE format('CREATE TRIGGER rowhold_%s_number BEFORE INSERT ON %s FOR EACH ROW WHEN (NEW.%I IS NULL)'
      ' EXECUTE FUNCTION rowhold.number_at_insert(%1$L)', counter, target, c.column_name);
    RETURN;
  END IF;
  IF stored.required AND NOT stored.is_number THEN
    RAISE 'ASSIGN ON COMMIT has no placeholder for the text column %. Let it be NULL.', c.column_name
      USING ERRCODE = '0A000';
  ELSIF stored.required THEN
    EXECUTE format('CREATE TRIGGER rowhold_%s_placeholder BEFORE INSERT ON %s FOR EACH ROW WHEN (NEW.%I IS NULL)'
      ' EXECUTE FUNCTION rowhold.give_placeholder(%1$L, %3$L, %4$L)', counter, target, c.column_name, stored.room);
  END IF;
  unnumbered := format(CASE WHEN stored.is_number THEN '(NEW.%1$I IS NULL OR NEW.%1$I < 0)'
    ELSE 'NEW.%I IS NULL' END, c.column_name);
  EXECUTE format('CREATE CONSTRAINT TRIGGER rowhold_%s_number AFTER INSERT ON %s INITIALLY DEFERRED'
    ' FOR EACH ROW WHEN (%s) EXECUTE FUNCTION rowhold.number_at_commit(%1$L, %4$L)',
    counter, target, unnumbered, CASE WHEN stored.is_number THEN 'numeric' ELSE 'text' END);
  EXECUTE format('CREATE TRIGGER rowhold_%s_keep BEFORE UPDATE OF %3$I ON %2$s FOR EACH ROW WHEN (%4$s)'
    ' EXECUTE FUNCTION rowhold.keep_number(%1$L, %3$L)', counter, target, c.column_name, unnumbered);
END
$_$;

CREATE FUNCTION rowhold.keep_number() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
  RETURN jsonb_populate_record(NEW, jsonb_build_object(TG_ARGV[1], to_jsonb(OLD) -> TG_ARGV[1]));
END
$$;

CREATE FUNCTION rowhold.lock_series(counter bigint, scope text, period text) RETURNS void
    LANGUAGE sql
    RETURN pg_advisory_xact_lock(hashtextextended(((period || ' '::text) || scope), counter));

CREATE FUNCTION rowhold.next_value(counter text, VARIADIC arguments text[] DEFAULT '{}'::text[]) RETURNS text
    LANGUAGE plpgsql
    SET "DateStyle" TO 'ISO'
    AS $_$
DECLARE
  path text[] := parse_ident(counter);
  schemas text[] := CASE cardinality(path) WHEN 1 THEN current_schemas(false)::text[] WHEN 2 THEN path[:1] END;
  c rowhold.counters;
  width integer;
  scopes text[];
  type_name text;
  spelt text;
BEGIN
  SELECT * INTO c FROM rowhold.counters WHERE name = path[cardinality(path)] AND schema_name = ANY (schemas)
  ORDER BY array_position(schemas, schema_name) LIMIT 1;
  IF NOT FOUND THEN
    RAISE 'There is no counter %. Check its spelling and schema.', counter USING ERRCODE = '42704';
  END IF;
  width := cardinality(string_to_array(c.scopes, ','));
  IF cardinality(arguments) NOT IN (width, width + 1) OR (cardinality(arguments) > width
      AND c.reset_period IS NULL AND coalesce(c.format, '') !~ '[{](YYYY|YY|MM|DD)[}]') THEN
    RAISE 'The counter % takes % scope values, and a date only if it has periods or prints one.', c.name, width
      USING ERRCODE = '42601';
  END IF;
  scopes := arguments[:width];
  -- However a value is spelt, as 7 or 007, it means one scope.
  FOR i IN 1 .. width LOOP
    SELECT format_type(atttypid, -1) INTO type_name FROM pg_attribute
    WHERE attrelid = to_regclass(quote_ident(c.table_schema) || '.' || quote_ident(c.table_name))
      AND attname = split_part(c.scopes, ',', i);
    EXECUTE format('SELECT CAST(CAST($1 AS %s) AS text)',
      CASE type_name WHEN 'numeric' THEN 'numeric(1000)' ELSE coalesce(type_name, 'bpchar') END)
    INTO spelt USING scopes[i];
    scopes[i] := spelt;
  END LOOP;
  RETURN rowhold.draw(c, scopes, arguments[width + 1]);
END
$_$;

CREATE FUNCTION rowhold.unstored_draws(counter bigint) RETURNS jsonb
    LANGUAGE sql STABLE
    RETURN (COALESCE(NULLIF(current_setting(('rowhold.max_'::text || (counter)::text), true), ''::text), '{}'::text))::jsonb;

CREATE FUNCTION rowhold.note_unstored_draw(counter bigint, series text, number numeric) RETURNS text
    LANGUAGE sql
    RETURN set_config(('rowhold.max_'::text || (counter)::text), ((rowhold.unstored_draws(counter) || jsonb_build_object(series, number)))::text, true);

CREATE FUNCTION rowhold.number_at_commit() RETURNS trigger
    LANGUAGE plpgsql
    AS $_$
DECLARE
  c rowhold.counters;
  target text := format('%I.%I', TG_TABLE_SCHEMA, TG_TABLE_NAME);
  place tid := currtid2(target, NEW.ctid);
  unnumbered text;
  missed boolean;
BEGIN
  SELECT * INTO STRICT c FROM rowhold.counters WHERE id = TG_ARGV[0]::bigint;
  IF c.method = 'MAX' THEN
    PERFORM rowhold.require_table(c, TG_RELID);
  END IF;
  unnumbered := format(CASE TG_ARGV[1] WHEN 'text' THEN '%I IS NULL' ELSE 'coalesce(%I < 0, true)' END, c.column_name);
  EXECUTE format('UPDATE ONLY %s latest SET %I = CAST(rowhold.draw_for_row($2, to_jsonb(latest.*)) AS %s)'
    ' WHERE ctid = $1 AND %s RETURNING false', target, c.column_name, TG_ARGV[1], unnumbered)
  INTO missed USING place, c;
  IF missed IS NULL THEN
    EXECUTE format('SELECT %s FROM ONLY %s WHERE ctid = $1', unnumbered, target) INTO missed USING place;
    IF coalesce(missed, row_security_active(TG_RELID)) THEN
      RAISE 'A trigger or a row policy keeps the counter % from a new row of %.', c.name, target
        USING ERRCODE = '42501', HINT = 'Let the role read and update the rows that it inserts.';
    END IF;
  END IF;
  RETURN NULL;
END
$_$;

CREATE FUNCTION rowhold.number_at_insert() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
DECLARE
  c rowhold.counters;
BEGIN
  SELECT * INTO STRICT c FROM rowhold.counters WHERE id = TG_ARGV[0]::bigint;
  IF c.method IN ('MAX', 'AUTONOMOUS', 'PROCEDURE') THEN
    PERFORM rowhold.require_table(c, TG_RELID);
    IF c.method <> 'MAX' THEN
      RETURN NEW;
    END IF;
  END IF;
  RETURN jsonb_populate_record(NEW, jsonb_build_object(c.column_name, rowhold.draw_for_row(c, to_jsonb(NEW))));
END
$$;

CREATE FUNCTION rowhold.parent_test(c rowhold.counters) RETURNS text
    LANGUAGE plpgsql STABLE
    AS $_$
DECLARE
  parent regclass := format('%I.%I', c.source_schema, c.source_name);
  test text;
BEGIN
  IF c.scopes = '' THEN
    RETURN 'true';
  END IF;
  SELECT string_agg(format('%I = CAST($1[%s] AS %s)', attname, place, format_type(atttypid, -1)), ' AND ')
  INTO STRICT test
  FROM pg_constraint, unnest(conkey) WITH ORDINALITY AS part (position, place), pg_attribute
  WHERE conrelid = parent AND contype = 'p' AND attrelid = parent AND attnum = part.position
  HAVING count(*) = cardinality(string_to_array(c.scopes, ','));
  RETURN test;
END
$_$;

CREATE FUNCTION rowhold.places(hash integer) RETURNS text
    LANGUAGE sql STABLE
    RETURN COALESCE(current_setting(('rowhold.places_'::text || ((hash & 127))::text), true), ''::text);

CREATE FUNCTION rowhold.raise_counter(counter bigint, scope_key text, period_key text, number bigint) RETURNS boolean
    LANGUAGE plpgsql
    AS $_$
DECLARE
  c rowhold.counters;
  escaped text := replace(replace(scope_key, E'\\\\', chr(1)), E'\\,', chr(2));
BEGIN
  SELECT * INTO STRICT c FROM rowhold.counters WHERE id = counter;
  IF c.method IN ('ROW', 'AUTONOMOUS') THEN
    INSERT INTO rowhold.counter_values VALUES (counter, scope_key, period_key, number);
  ELSIF c.method = 'COLUMN' THEN
    EXECUTE format('UPDATE %I.%I SET %3$I = greatest(%3$I, $2) WHERE %4$s',
      c.source_schema, c.source_name, c.source_column, rowhold.parent_test(c))
    USING ARRAY(SELECT translate(part, chr(1) || chr(2), E'\\,') FROM string_to_table(escaped, ',') part), number;
  ELSIF c.method = 'SEQUENCE' THEN
    EXECUTE format('SELECT setval(tableoid, $1) FROM %I.%I WHERE last_value <= $1',
      coalesce(c.source_schema, 'rowhold'), coalesce(c.source_name, 'counter_' || c.id)) USING number;
  END IF;
  RETURN true;
END
$_$;

CREATE FUNCTION rowhold.recall_place(hash integer) RETURNS tid
    LANGUAGE sql STABLE
    RETURN (NULLIF(split_part(split_part(rowhold.places(hash), (('#'::text || (hash)::text) || '='::text), 2), ' '::text, 1), ''::text))::tid;

CREATE FUNCTION rowhold.refuse_separator(c rowhold.counters, scope_name text, value text, separator text) RETURNS void
    LANGUAGE plpgsql STABLE
    AS $$
BEGIN
  IF NOT EXISTS (SELECT FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid
      WHERE attrelid = to_regclass(quote_ident(c.table_schema) || '.' || quote_ident(c.table_name))
        AND attname = scope_name AND coalesce(nullif(typbasetype, 0), atttypid) IN ('date'::regtype, 'uuid'::regtype)) THEN
    RAISE 'The counter % could print the same value in two scopes, since % holds the % that follows it in the FORMAT.',
      c.name, quote_literal(value), quote_literal(separator)
      USING ERRCODE = '22018', HINT = 'Use another value or separator.';
  END IF;
END
$$;

CREATE FUNCTION rowhold.remember_place(hash integer, earlier tid, place tid) RETURNS text
    LANGUAGE sql
    RETURN set_config(('rowhold.places_'::text || ((hash & 127))::text), (rpad(((('#'::text || (hash)::text) || '='::text) || (place)::text), 32) || "left"(replace(rowhold.places(hash), rpad(((('#'::text || (hash)::text) || '='::text) || COALESCE((earlier)::text, ''::text)), 32), ''::text), (63 * 32))), true);

CREATE FUNCTION rowhold.remove_counter_triggers(counter bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
  command text;
BEGIN
  FOR command IN SELECT format('DROP TRIGGER %I ON %s', tgname, tgrelid::regclass) FROM pg_trigger
    WHERE starts_with(tgname, 'rowhold_' || counter || '_') AND tgparentid = 0
  LOOP
    EXECUTE command;
  END LOOP;
END
$$;

CREATE FUNCTION rowhold.require_counter(c rowhold.counters) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
  IF NOT rowhold.hold_counter(c.id) THEN
    RAISE 'The counter % has just been altered or dropped. Run the transaction again.', c.name
      USING ERRCODE = '40001';
  END IF;
END
$$;

CREATE FUNCTION rowhold.require_table(c rowhold.counters, written regclass) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
  target regclass := to_regclass(format('%I.%I', c.table_schema, c.table_name));
BEGIN
  IF target IS DISTINCT FROM written
      AND NOT EXISTS (SELECT FROM pg_partition_ancestors(written) WHERE relid = target) THEN
    RAISE 'The counter % numbers %.%, which is now called %. Give it its name back, or make the counter anew.',
      c.name, c.table_schema, c.table_name, written USING ERRCODE = '55000';
  END IF;
END
$$;

CREATE FUNCTION rowhold.unstored_draw(counter bigint, series text) RETURNS bigint
    LANGUAGE sql STABLE
    RETURN ((rowhold.unstored_draws(counter) ->> series))::bigint;

CREATE TABLE public.customer (
    id integer NOT NULL,
    name character varying(20) NOT NULL,
    code character(4),
    credit numeric(12,2),
    since date,
    last_order integer DEFAULT 0 NOT NULL
);

COMMENT ON COLUMN public.customer.name IS 'Rowhold: NOT_CASESPECIFIC';

COMMENT ON COLUMN public.customer.code IS 'Rowhold: UPPERCASE';

ALTER TABLE public.customer ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.customer_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.invoice (
    id integer NOT NULL,
    issued date NOT NULL,
    code character varying(20)
);

CREATE TABLE public.job (
    queued timestamp(6) without time zone DEFAULT (set_config('rowhold.queue_time'::text, (GREATEST((clock_timestamp())::timestamp without time zone, ((NULLIF(current_setting('rowhold.queue_time'::text, true), ''::text))::timestamp without time zone + '00:00:00.000001'::interval)))::text, false))::timestamp without time zone NOT NULL,
    task character varying(20)
);

CREATE TABLE public.purchase (
    customer integer NOT NULL,
    num integer NOT NULL
);

CREATE TABLE public.receipt (
    id integer NOT NULL,
    num bigint
);

CREATE VIEW public.solvent AS
 SELECT customer.name
   FROM public.customer
  WHERE (customer.credit > (0)::numeric);

COMMENT ON VIEW public.solvent IS 'Rowhold: CASE_BLIND_COLUMNS=0';

CREATE TABLE public.ticket (
    highest integer,
    sequenced integer,
    autonomous integer,
    ruled integer
);

CREATE SEQUENCE rowhold.counter_3651262231396586802
    START WITH 1
    INCREMENT BY 1
    MINVALUE 0
    NO MAXVALUE
    CACHE 1;

CREATE TABLE rowhold.counter_values (
    counter_id bigint NOT NULL,
    scope text NOT NULL,
    period text NOT NULL,
    last_value bigint NOT NULL
)
WITH (fillfactor='50');

CREATE TABLE rowhold.environment (
    only_row boolean DEFAULT true NOT NULL,
    format_version integer NOT NULL,
    maximum_timeout_millis bigint,
    default_timeout_millis bigint,
    maximum_row_locks bigint,
    CONSTRAINT environment_only_row_check CHECK (only_row)
);

CREATE SEQUENCE rowhold.placeholders
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
    CYCLE;

CREATE TABLE rowhold.procedures (
    name text NOT NULL,
    schema_name text NOT NULL,
    source text NOT NULL
);

INSERT INTO public.customer OVERRIDING SYSTEM VALUE VALUES (1, 'Ångström', 'AB12', 1234567890.12, '2030-02-28', 1);

INSERT INTO public.invoice VALUES (1, '2030-12-31', 'INV-2030-0001');
INSERT INTO public.invoice VALUES (2, '2031-01-01', 'INV-2031-0001');
INSERT INTO public.invoice VALUES (3, '2031-01-02', 'INV-2031-0002');

INSERT INTO public.job VALUES ('2020-01-02 03:04:05', 'print');
INSERT INTO public.job VALUES ('2020-01-02 03:04:06', 'archive');

INSERT INTO public.purchase VALUES (1, 1);

INSERT INTO public.receipt VALUES (1, 100);

INSERT INTO public.ticket VALUES (1, 1, 1, 2);

INSERT INTO rowhold.counter_values VALUES (671854473710270244, '', '2030', 1);
INSERT INTO rowhold.counter_values VALUES (671854473710270244, '', '2031', 2);
INSERT INTO rowhold.counter_values VALUES (2684092661104988961, '', '', 100);
INSERT INTO rowhold.counter_values VALUES (5527419776037937848, '', '', 1);

INSERT INTO rowhold.counters VALUES (671854473710270244, 'public', 'invoices', 'public', 'invoice', 'code', '', 'ROW', NULL, NULL, NULL, NULL, 1, 1, 1, 9223372036854775807, 'INV-{YYYY}-{N:4}', 'YEARLY', 'issued', 'UTC', 'ON_INSERT');
INSERT INTO rowhold.counters VALUES (2684092661104988961, 'public', 'receipts', 'public', 'receipt', 'num', '', 'ROW', NULL, NULL, NULL, NULL, 1, 100, 10, 9223372036854775807, NULL, NULL, NULL, 'UTC', 'ON_COMMIT');
INSERT INTO rowhold.counters VALUES (4846010622584655276, 'public', 'purchases', 'public', 'purchase', 'num', 'customer', 'COLUMN', 'public', 'customer', 'last_order', NULL, 1, 1, 1, 9223372036854775807, NULL, NULL, NULL, 'UTC', NULL);
INSERT INTO rowhold.counters VALUES (1091091343213812242, 'public', 'by_max', 'public', 'ticket', 'highest', '', 'MAX', NULL, NULL, NULL, NULL, 1, 1, 1, 9223372036854775807, NULL, NULL, NULL, 'UTC', NULL);
INSERT INTO rowhold.counters VALUES (3651262231396586802, 'public', 'by_sequence', 'public', 'ticket', 'sequenced', '', 'SEQUENCE', NULL, NULL, NULL, NULL, 1, 1, 1, 9223372036854775807, NULL, NULL, NULL, 'UTC', NULL);
INSERT INTO rowhold.counters VALUES (5527419776037937848, 'public', 'by_itself', 'public', 'ticket', 'autonomous', '', 'AUTONOMOUS', NULL, NULL, NULL, NULL, 1, 1, 1, 9223372036854775807, NULL, NULL, NULL, 'UTC', NULL);
INSERT INTO rowhold.counters VALUES (9134542439589853839, 'public', 'by_rule', 'public', 'ticket', 'ruled', '', 'PROCEDURE', 'public', 'next_even', NULL, NULL, 1, 1, 1, 9223372036854775807, NULL, NULL, NULL, 'UTC', NULL);

INSERT INTO rowhold.environment VALUES (true, 2, 70000, 7000, NULL);

INSERT INTO rowhold.procedures VALUES ('next_even', 'public', 'CREATE PROCEDURE next_even (OUT num INTEGER)
BEGIN
  SELECT COALESCE(MAX(ruled), 0) + 2 INTO num FROM ticket;
END');
INSERT INTO rowhold.procedures VALUES ('grant_credit', 'public', 'CREATE PROCEDURE grant_credit (IN amount DECIMAL(12,2), OUT granted INTEGER)
BEGIN
  SET granted = 0;
  FOR each_one AS c CURSOR FOR SELECT credit FROM customer DO
    UPDATE customer SET credit = credit + amount WHERE CURRENT OF c;
    SET granted = granted + 1;
  END FOR;
END');

SELECT pg_catalog.setval('public.customer_id_seq', 1, true);

SELECT pg_catalog.setval('rowhold.counter_3651262231396586802', 1, true);

SELECT pg_catalog.setval('rowhold.placeholders', 1, false);

ALTER TABLE ONLY public.customer
    ADD CONSTRAINT customer_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.invoice
    ADD CONSTRAINT invoice_code_key UNIQUE (code);

ALTER TABLE ONLY public.invoice
    ADD CONSTRAINT invoice_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.purchase
    ADD CONSTRAINT purchase_pkey PRIMARY KEY (customer, num);

ALTER TABLE ONLY public.receipt
    ADD CONSTRAINT receipt_pkey PRIMARY KEY (id);

ALTER TABLE ONLY rowhold.counter_values
    ADD CONSTRAINT counter_values_pkey PRIMARY KEY (counter_id, scope, period);

ALTER TABLE ONLY rowhold.counters
    ADD CONSTRAINT counters_name_schema_name_key UNIQUE (name, schema_name);

ALTER TABLE ONLY rowhold.counters
    ADD CONSTRAINT counters_pkey PRIMARY KEY (id);

ALTER TABLE ONLY rowhold.counters
    ADD CONSTRAINT counters_table_name_table_schema_column_name_key UNIQUE (table_name, table_schema, column_name);

ALTER TABLE ONLY rowhold.environment
    ADD CONSTRAINT environment_pkey PRIMARY KEY (only_row);

ALTER TABLE ONLY rowhold.procedures
    ADD CONSTRAINT procedures_pkey PRIMARY KEY (name, schema_name);

CREATE INDEX job_queued_idx ON public.job USING btree (queued);

CREATE TRIGGER rowhold_2684092661104988961_keep BEFORE UPDATE OF num ON public.receipt FOR EACH ROW WHEN (((new.num IS NULL) OR (new.num < 0))) EXECUTE FUNCTION rowhold.keep_number('2684092661104988961', 'num');

CREATE CONSTRAINT TRIGGER rowhold_2684092661104988961_number AFTER INSERT ON public.receipt DEFERRABLE INITIALLY DEFERRED FOR EACH ROW WHEN (((new.num IS NULL) OR (new.num < 0))) EXECUTE FUNCTION rowhold.number_at_commit('2684092661104988961', 'numeric');

CREATE TRIGGER rowhold_671854473710270244_number BEFORE INSERT ON public.invoice FOR EACH ROW WHEN ((new.code IS NULL)) EXECUTE FUNCTION rowhold.number_at_insert('671854473710270244');

CREATE TRIGGER rowhold_queue AFTER INSERT ON public.job FOR EACH STATEMENT EXECUTE FUNCTION rowhold.announce_rows();

ALTER TABLE ONLY public.purchase
    ADD CONSTRAINT purchase_customer_fkey FOREIGN KEY (customer) REFERENCES public.customer(id);

GRANT USAGE ON SCHEMA rowhold TO PUBLIC;

GRANT SELECT ON TABLE rowhold.counters TO PUBLIC;

GRANT SELECT ON TABLE rowhold.environment TO PUBLIC;

GRANT USAGE ON SEQUENCE rowhold.placeholders TO PUBLIC;

GRANT SELECT ON TABLE rowhold.procedures TO PUBLIC;

