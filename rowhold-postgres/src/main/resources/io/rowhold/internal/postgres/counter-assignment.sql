-- What the triggers of ASSIGN run. Each has the id of its counter as its first argument.

-- MAX, and the methods that only Rowhold can draw by, find their table by its name.
CREATE OR REPLACE FUNCTION rowhold.require_table(c rowhold.counters, written regclass) RETURNS void LANGUAGE plpgsql AS $$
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

-- The counter of a table's trigger. If the table has been renamed, the result has its new name.
CREATE OR REPLACE FUNCTION rowhold.counter_on(counter bigint, written regclass) RETURNS rowhold.counters
  LANGUAGE plpgsql AS $$
DECLARE
  c rowhold.counters;
BEGIN
  SELECT * INTO c FROM rowhold.counters WHERE id = counter;
  IF NOT FOUND THEN
    RAISE 'A counter of % has just been made or altered. Run the transaction again.', written USING ERRCODE = '40001';
  ELSIF c.method IN ('MAX', 'AUTONOMOUS', 'PROCEDURE') THEN
    PERFORM rowhold.require_table(c, written);
  ELSIF rowhold.counter_table(c) IS DISTINCT FROM written THEN
    SELECT nspname, relname INTO c.table_schema, c.table_name
    FROM pg_class JOIN pg_namespace space ON space.oid = relnamespace
    WHERE pg_class.oid = (SELECT tgrelid FROM pg_trigger WHERE tgparentid = 0 AND tgname = ANY (
        ARRAY['rowhold_' || counter || '_number', '~rowhold_' || counter || '_number']::name[])
      AND tgrelid = ANY (ARRAY(SELECT relid FROM pg_partition_ancestors(written)) || written));
  END IF;
  RETURN c;
END
$$;

-- SQL for the columns of a row that its counter needs, as jsonb. No other column is touched, since
-- jsonb can't hold every value.
CREATE OR REPLACE FUNCTION rowhold.row_fields(c rowhold.counters) RETURNS text LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
  name text;
  pairs text;
BEGIN
  FOREACH name IN ARRAY array_remove(string_to_array(c.scopes, ',') || c.date_column || c.column_name, NULL) LOOP
    pairs := concat_ws(', ', pairs, quote_literal(name), 'latest.' || quote_ident(name));
  END LOOP;
  RETURN 'jsonb_build_object(' || pairs || ')';
END
$$;

CREATE OR REPLACE FUNCTION rowhold.row_scopes(c rowhold.counters, fields jsonb) RETURNS text[] LANGUAGE plpgsql AS $$
DECLARE
  scopes text[] := string_to_array(c.scopes, ',');
  value text;
BEGIN
  FOR i IN 1 .. cardinality(scopes) LOOP
    value := fields ->> scopes[i];
    -- Only the padding of CHAR is no part of a scope.
    IF value LIKE '% ' THEN
      SELECT CASE WHEN format_type(coalesce(nullif(typbasetype, 0), atttypid), -1) = 'bpchar'
        THEN rtrim(value) ELSE value END
      INTO value FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid
      WHERE attrelid = rowhold.counter_table(c) AND attname = scopes[i];
    END IF;
    scopes[i] := value;
  END LOOP;
  IF c.date_column IS NOT NULL AND c.format IS NULL AND fields ->> c.date_column IS NULL THEN
    RAISE 'The counter % takes its period from %, which is NULL. Give it a value.', c.name, c.date_column
      USING ERRCODE = '23502';
  END IF;
  RETURN scopes;
END
$$;

CREATE OR REPLACE FUNCTION rowhold.draw_for_row(c rowhold.counters, fields jsonb) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  RETURN rowhold.draw(c, rowhold.row_scopes(c, fields), fields ->> c.date_column);
END
$$;

-- Whether a 0 in a column of numbers stands for no number, since the counter can't give it.
CREATE OR REPLACE FUNCTION rowhold.zero_is_dummy(c rowhold.counters) RETURNS boolean LANGUAGE sql IMMUTABLE
  RETURN c.method <> 'PROCEDURE' AND (c.start_with > 0 OR left(coalesce(c.format, '{N'), 2) <> '{N');

-- SQL that tells a row which is still to get its number. The value is the SQL for its column.
CREATE OR REPLACE FUNCTION rowhold.unnumbered(c rowhold.counters, value text, is_number boolean) RETURNS text
  LANGUAGE sql IMMUTABLE RETURN '(' || value || ' IS NULL'
    || CASE WHEN is_number AND c.assign_on = 'ON_COMMIT' THEN ' OR ' || value || ' < 0' ELSE '' END
    || CASE WHEN is_number AND rowhold.zero_is_dummy(c) THEN ' OR ' || value || ' = 0' ELSE '' END || ')';

-- ASSIGN ON INSERT takes two steps, since ON CONFLICT or a trigger may still drop the row. This one
-- locks the series and offers the row its next number. The second argument is the SQL for the row's
-- fields, with the formula of each generated column, which has no value yet.
CREATE OR REPLACE FUNCTION rowhold.number_at_insert() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  c rowhold.counters := rowhold.counter_on(TG_ARGV[0]::bigint, TG_RELID);
  fields jsonb;
  offer record;
  noted text;
BEGIN
  EXECUTE 'SELECT ' || coalesce(TG_ARGV[1], rowhold.row_fields(c)) || ' FROM (SELECT ($1).*) latest'
  INTO fields USING NEW;
  IF fields -> c.column_name <> 'null' AND NOT (fields -> c.column_name = '0' AND rowhold.zero_is_dummy(c)) THEN
    -- This row has its own number, and the offer was for one that has been dropped.
    noted := set_config('rowhold.offer_' || c.id, '', true);
    RETURN NEW;
  END IF;
  offer := rowhold.next_number(c, rowhold.row_scopes(c, fields), fields ->> c.date_column, false);
  noted := set_config('rowhold.offer_' || c.id, CAST(to_jsonb(offer) || jsonb_build_object('table', TG_RELID,
    'fields', fields - c.column_name, 'statement', extract(epoch FROM statement_timestamp())) AS text), true);
  RETURN jsonb_populate_record(NEW, jsonb_build_object(c.column_name, offer.value));
END
$$;

CREATE OR REPLACE FUNCTION rowhold.is_offered(offer jsonb, given jsonb) RETURNS boolean LANGUAGE sql IMMUTABLE
  RETURN CASE jsonb_typeof(given) WHEN 'number' THEN CAST(given AS numeric) = CAST(offer ->> 'value' AS numeric)
    ELSE rtrim(given #>> '{}') = rtrim(offer ->> 'value') END;

-- The second step moves the counter. It is the WHEN of an AFTER trigger, which the server evaluates as
-- soon as the row is stored. The trigger itself would wait for the statement's end, so this gives false.
CREATE OR REPLACE FUNCTION rowhold.take_offer(counter bigint, stored anyelement) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
  offer jsonb := current_setting('rowhold.offer_' || counter);
  c rowhold.counters := rowhold.counter_on(counter, CAST(offer ->> 'table' AS oid));
  noted text := set_config('rowhold.offer_' || counter, '', true);
  number bigint := offer ->> 'number';
  fields jsonb;
BEGIN
  EXECUTE 'SELECT ' || rowhold.row_fields(c) || ' FROM (SELECT ($1).*) latest' INTO fields USING stored;
  IF c.method = 'ROW' THEN
    number := rowhold.draw_from_row(c, offer ->> 'scope_key', offer ->> 'period_key');
  ELSIF c.method = 'COLUMN' THEN
    number := rowhold.draw_from_column(c, rowhold.row_scopes(c, offer -> 'fields'));
  END IF;
  IF number <> CAST(offer ->> 'number' AS bigint) OR fields - c.column_name <> offer -> 'fields'
      OR rowhold.is_offered(offer, fields -> c.column_name) IS NOT TRUE THEN
    RAISE 'A trigger has changed a row of % after the counter % had numbered it.', c.table_name, c.name
      USING ERRCODE = '55000', HINT = 'Triggers run in the order of their names. Let that one''s start with an ASCII letter.';
  END IF;
  noted := rowhold.note_draw(counter, offer ->> 'value');
  RETURN false;
END
$$;

CREATE OR REPLACE FUNCTION rowhold.do_nothing() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RETURN NULL;
END
$$;

-- ON CONFLICT DO UPDATE may copy the number that was offered to the row which it didn't insert. The
-- stored row keeps its own. The second argument is the column.
CREATE OR REPLACE FUNCTION rowhold.decline_offer() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  offer jsonb := current_setting('rowhold.offer_' || TG_ARGV[0]);
  given jsonb;
  kept jsonb;
BEGIN
  EXECUTE format('SELECT to_jsonb(($1).%1$I), to_jsonb(($2).%1$I)', TG_ARGV[1]) INTO given, kept USING NEW, OLD;
  IF CAST(offer ->> 'statement' AS numeric) = extract(epoch FROM statement_timestamp())
      AND rowhold.is_offered(offer, given) THEN
    RETURN jsonb_populate_record(NEW, jsonb_build_object(TG_ARGV[1], kept));
  END IF;
  RETURN NEW;
END
$$;

-- The further arguments are the column, and how many placeholders its type has room for. With none,
-- the column gets NULL.
CREATE OR REPLACE FUNCTION rowhold.give_placeholder() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RETURN jsonb_populate_record(NEW,
    jsonb_build_object(TG_ARGV[1], -1 - nextval('rowhold.placeholders') % TG_ARGV[2]::bigint));
END
$$;

CREATE OR REPLACE FUNCTION rowhold.keep_number() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  kept jsonb;
BEGIN
  EXECUTE format('SELECT to_jsonb(($1).%I)', TG_ARGV[1]) INTO kept USING OLD;
  RETURN jsonb_populate_record(NEW, jsonb_build_object(TG_ARGV[1], kept));
END
$$;

-- The row may have been updated or deleted since its insertion, so it is followed. The draw is part
-- of the UPDATE, so that is planned before the counter is locked.
CREATE OR REPLACE FUNCTION rowhold.number_new_row(counter bigint, written regclass, inserted tid, type_name text)
  RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  c rowhold.counters := rowhold.counter_on(counter, written);
  place tid := currtid2(written::text, inserted);
  unnumbered text := rowhold.unnumbered(c, quote_ident(c.column_name), type_name <> 'text');
  noted text := set_config('rowhold.numbered_' || counter, 'on', true);
  missed boolean;
BEGIN
  EXECUTE format('UPDATE ONLY %s latest SET %I = CAST(rowhold.draw_for_row($2, %s) AS %s)'
    ' WHERE ctid = $1 AND %s RETURNING %5$s', written, c.column_name, rowhold.row_fields(c), type_name, unnumbered)
  INTO missed USING place, c;
  IF missed IS NULL THEN
    EXECUTE format('SELECT %s FROM ONLY %s WHERE ctid = $1', unnumbered, written) INTO missed USING place;
  END IF;
  IF coalesce(missed, row_security_active(written)) THEN
    RAISE 'A trigger or a row policy keeps the counter % from a new row of %.', c.name, written
      USING ERRCODE = '42501', HINT = 'Let the role read and update the rows that it inserts.';
  END IF;
END
$$;

-- The second argument is a type.
CREATE OR REPLACE FUNCTION rowhold.number_at_commit() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM rowhold.number_new_row(TG_ARGV[0]::bigint, TG_RELID, NEW.ctid, TG_ARGV[1]);
  RETURN NULL;
END
$$;

-- SET CONSTRAINTS makes the server number rows before the commit, which no trigger can prevent.
CREATE OR REPLACE FUNCTION rowhold.refuse_gap() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE 'SET CONSTRAINTS has made a counter number the new rows of %, so deleting one would leave a gap.', TG_TABLE_NAME
    USING ERRCODE = '55000', HINT = 'Delete the row before that, or name the constraints instead of ALL.';
END
$$;

GRANT EXECUTE ON FUNCTION rowhold.counter_on, rowhold.row_fields, rowhold.row_scopes, rowhold.zero_is_dummy,
  rowhold.unnumbered, rowhold.is_offered, rowhold.take_offer, rowhold.do_nothing, rowhold.decline_offer,
  rowhold.number_new_row, rowhold.refuse_gap TO PUBLIC;
