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
  PERFORM rowhold.require_all_rows(c) FROM rowhold.counters c WHERE id = counter;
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
  PERFORM rowhold.require_all_rows(c) FROM rowhold.counters c WHERE id = counter;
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

CREATE FUNCTION rowhold.counter_on(counter bigint, written regclass) RETURNS rowhold.counters
    LANGUAGE plpgsql
    AS $$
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

CREATE FUNCTION rowhold.counter_table(c rowhold.counters) RETURNS regclass
    LANGUAGE plpgsql STABLE
    AS $$
BEGIN
  RETURN (SELECT pg_class.oid FROM pg_class JOIN pg_namespace space ON space.oid = relnamespace
    WHERE relname = CAST(c.table_name AS name) AND nspname = CAST(c.table_schema AS name));
END
$$;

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
      IF number IS NOT NULL THEN
        result := result || piece;
      ELSIF field AND rowhold.ignores_case(rowhold.counter_table(c), names[scope]) THEN
        -- Each row prints its own spelling of the scope.
        result := result || repeat('.', length(rtrim(piece))) || ' *';
      ELSE
        result := result || regexp_replace(piece, '([!-/:-@[-`{-~])', E'\\\\\\1', 'g');
      END IF;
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
  prefix text := 'rowhold_' || counter;
  needed name[] := ARRAY['~' || prefix || '_number', prefix || '_stored', prefix || '_upsert'];
BEGIN
  SELECT * INTO c FROM rowhold.counters WHERE id = counter;
  target := to_regclass(quote_ident(c.table_schema) || '.' || quote_ident(c.table_name));
  IF c.assign_on = 'ON_COMMIT' THEN
    needed := ARRAY[prefix || '_number', prefix || '_keep', prefix || '_gap'];
    IF (SELECT attnotnull FROM pg_attribute WHERE attrelid = target AND attname = c.column_name) THEN
      needed := needed || (prefix || '_placeholder')::name;
    END IF;
    IF to_regproc('rowhold.number_as_owner_' || counter) IS NOT NULL THEN
      needed := needed || (prefix || '_definer')::name;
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

CREATE FUNCTION rowhold.decline_offer() RETURNS trigger
    LANGUAGE plpgsql
    AS $_$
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
$_$;

CREATE FUNCTION rowhold.do_nothing() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
  RETURN NULL;
END
$$;

CREATE FUNCTION rowhold.draw(c rowhold.counters, scopes text[], moment text) RETURNS text
    LANGUAGE plpgsql
    AS $$
DECLARE
  drawn record := rowhold.next_number(c, scopes, moment, true);
  noted text := rowhold.note_draw(c.id, drawn.value);
BEGIN
  IF c.assign_on = 'ON_INSERT' THEN
    noted := set_config('rowhold.offer_' || c.id, '', true);
  END IF;
  RETURN drawn.value;
END
$$;

CREATE FUNCTION rowhold.draw_for_row(c rowhold.counters, fields jsonb) RETURNS text
    LANGUAGE plpgsql
    AS $$
BEGIN
  RETURN rowhold.draw(c, rowhold.row_scopes(c, fields), fields ->> c.date_column);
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
  value text := quote_ident(c.column_name);
  number bigint;
BEGIN
  PERFORM rowhold.require_counter(c);
  PERFORM rowhold.lock_series(c.id, scope_key, period_key);
  IF c.format IS NOT NULL OR EXISTS (SELECT FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid
      WHERE attrelid = target AND attname = c.column_name AND typcategory = 'S') THEN
    value := format('CAST(substring(CAST(%s AS text) FROM $3) AS bigint)', value);
  END IF;
  EXECUTE format('SELECT max(%s) FROM %s WHERE %s', value, target, rowhold.series_test(c, target))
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
  IF current_setting('transaction_isolation') <> 'read committed' AND current_setting('transaction_read_only') = 'off' THEN
    PERFORM rowhold.refuse_old_definition(counter);
  END IF;
  RETURN EXISTS (SELECT FROM rowhold.counters WHERE id = counter);
END
$$;

CREATE FUNCTION rowhold.ignores_case(target oid, column_name text) RETURNS boolean
    LANGUAGE plpgsql STABLE
    AS $$
BEGIN
  RETURN EXISTS (SELECT FROM pg_attribute JOIN pg_description
      ON objoid = attrelid AND classoid = 'pg_class'::regclass AND objsubid = attnum
    WHERE attrelid = target AND attname = CAST(column_name AS name)
      AND 'Rowhold: NOT_CASESPECIFIC' = ANY (string_to_array(description, E'\n')));
END
$$;

CREATE FUNCTION rowhold.index_numbers(c rowhold.counters) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
  target regclass := rowhold.counter_table(c);
  scopes text[] := ARRAY(SELECT name FROM string_to_table(c.scopes, ',') name WHERE NOT rowhold.ignores_case(target, name));
BEGIN
  IF c.method <> 'MAX' AND NOT EXISTS (SELECT FROM pg_index, LATERAL (
        SELECT array_agg(CAST(attname AS text) ORDER BY place) AS names
        FROM unnest(CAST(indkey AS smallint[])) WITH ORDINALITY AS part (number, place)
        LEFT JOIN pg_attribute ON attrelid = indrelid AND attnum = number WHERE place <= indnkeyatts) parts
      WHERE indrelid = target AND indisvalid AND indpred IS NULL
        AND ((names[:cardinality(scopes)] @> scopes AND names[cardinality(scopes) + 1] = c.column_name)
          OR (indisunique AND names = ARRAY[c.column_name]))) THEN
    EXECUTE format('CREATE INDEX rowhold_numbers_%s ON %s (%s)', c.id, target,
      (SELECT string_agg(quote_ident(name), ', ') FROM unnest(scopes || c.column_name) name));
  END IF;
EXCEPTION WHEN insufficient_privilege THEN
  RAISE WARNING 'Each draw from % will read all of %. Have its owner run RESYNC COUNTER.', c.name, target;
END
$$;

CREATE FUNCTION rowhold.install_commit_triggers(c rowhold.counters, target regclass, is_number boolean) RETURNS void
    LANGUAGE plpgsql
    AS $_$
DECLARE
  unnumbered text := rowhold.unnumbered(c, 'NEW.' || quote_ident(c.column_name), is_number);
  deferred text := 'CREATE CONSTRAINT TRIGGER rowhold_%1$s_%2$s AFTER INSERT ON %3$s INITIALLY DEFERRED'
    ' FOR EACH ROW WHEN (%4$s) EXECUTE FUNCTION rowhold.%5$s(%1$L, %6$L)';
  type_name text := CASE WHEN is_number THEN 'numeric' ELSE 'text' END;
  in_definer text := 'current_user <> coalesce(nullif(current_setting(''role''), ''none''), session_user)';
  stored record;
BEGIN
  SELECT attnotnull AS required, CASE
      WHEN atttypid = 'smallint'::regtype THEN 32767
      WHEN atttypid = 'numeric'::regtype AND atttypmod > 0 THEN 10::numeric ^ least(atttypmod >> 16, 10) - 1
      ELSE 2147483647 END::bigint AS room
  INTO STRICT stored FROM pg_attribute WHERE attrelid = target AND attname = c.column_name;
  IF stored.required AND NOT is_number THEN
    RAISE 'ASSIGN ON COMMIT has no placeholder for the text column %. Let it be NULL.', c.column_name
      USING ERRCODE = '0A000';
  ELSIF stored.required THEN
    EXECUTE format('CREATE TRIGGER rowhold_%s_placeholder BEFORE INSERT ON %s FOR EACH ROW'
      ' WHEN (NEW.%3$I IS NULL OR (%5$L AND NEW.%3$I = 0)) EXECUTE FUNCTION rowhold.give_placeholder(%1$L, %3$L, %4$L)',
      c.id, target, c.column_name, stored.room, rowhold.zero_is_dummy(c));
  ELSIF is_number AND rowhold.zero_is_dummy(c) THEN
    EXECUTE format('CREATE TRIGGER rowhold_%s_placeholder BEFORE INSERT ON %s FOR EACH ROW WHEN (NEW.%I = 0)'
      ' EXECUTE FUNCTION rowhold.give_placeholder(%1$L, %3$L)', c.id, target, c.column_name);
  END IF;
  IF rowhold.make_owners_function(c.id, target) THEN
    EXECUTE format(deferred, c.id, 'definer', target, unnumbered || ' AND ' || in_definer, 'number_as_owner_' || c.id, type_name);
  ELSE
    in_definer := 'false';
  END IF;
  EXECUTE format(deferred, c.id, 'number', target, unnumbered || ' AND NOT ' || in_definer, 'number_at_commit', type_name);
  EXECUTE format('CREATE TRIGGER rowhold_%s_keep BEFORE UPDATE OF %3$I ON %2$s FOR EACH ROW WHEN (%4$s)'
    ' EXECUTE FUNCTION rowhold.keep_number(%1$L, %3$L)', c.id, target, c.column_name, unnumbered);
  EXECUTE format('CREATE TRIGGER rowhold_%s_gap AFTER DELETE ON %s FOR EACH ROW'
    ' WHEN (current_setting(%L, true) = ''on'' AND age(OLD.xmin) <= 0 AND NOT %s) EXECUTE FUNCTION rowhold.refuse_gap()',
    c.id, target, 'rowhold.numbered_' || c.id, rowhold.unnumbered(c, 'OLD.' || quote_ident(c.column_name), is_number));
END
$_$;

CREATE FUNCTION rowhold.install_counter_triggers(counter bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
  c rowhold.counters;
BEGIN
  SELECT * INTO STRICT c FROM rowhold.counters WHERE id = counter;
  PERFORM rowhold.install_triggers_on(c, CAST(format('%I.%I', c.table_schema, c.table_name) AS regclass));
END
$$;

CREATE FUNCTION rowhold.install_insert_triggers(c rowhold.counters, target regclass, is_number boolean) RETURNS void
    LANGUAGE plpgsql
    AS $_$
DECLARE
  offered text := format('length(current_setting(%L, true)) > 0', 'rowhold.offer_' || c.id);
  formulas text;
BEGIN
  SELECT ' || jsonb_build_object(' || string_agg(format('%L, CAST(%s AS %s)',
    attname, pg_get_expr(adbin, adrelid), format_type(atttypid, atttypmod)), ', ') || ')'
  INTO formulas FROM pg_attribute JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum
  WHERE attrelid = target AND attgenerated <> '' AND attname = ANY (string_to_array(c.scopes, ',') || c.date_column);
  EXECUTE format('CREATE TRIGGER "~rowhold_%s_number" BEFORE INSERT ON %s FOR EACH ROW WHEN (%s OR %s)'
    ' EXECUTE FUNCTION rowhold.number_at_insert(%1$L, %5$L)', c.id, target,
    rowhold.unnumbered(c, 'NEW.' || quote_ident(c.column_name), is_number), offered, concat(rowhold.row_fields(c), formulas));
  EXECUTE format('CREATE TRIGGER rowhold_%s_stored AFTER INSERT ON %s FOR EACH ROW'
    ' WHEN (CASE WHEN %s THEN rowhold.take_offer(%1$s, NEW) END) EXECUTE FUNCTION rowhold.do_nothing()', c.id, target, offered);
  EXECUTE format('CREATE TRIGGER rowhold_%s_upsert BEFORE UPDATE OF %3$I ON %2$s FOR EACH ROW WHEN (%4$s)'
    ' EXECUTE FUNCTION rowhold.decline_offer(%1$L, %3$L)', c.id, target, c.column_name, offered);
END
$_$;

CREATE FUNCTION rowhold.install_triggers_on(c rowhold.counters, target regclass) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET "DateStyle" TO 'ISO'
    AS $$
DECLARE
  is_number boolean;
BEGIN
  SELECT typcategory = 'N' INTO STRICT is_number FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid
  WHERE attrelid = target AND attname = c.column_name;
  PERFORM rowhold.remove_counter_triggers(c.id);
  IF c.assign_on = 'ON_INSERT' THEN
    PERFORM rowhold.install_insert_triggers(c, target, is_number);
  ELSE
    PERFORM rowhold.install_commit_triggers(c, target, is_number);
  END IF;
END
$$;

CREATE FUNCTION rowhold.is_offered(offer jsonb, given jsonb) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    RETURN CASE jsonb_typeof(given) WHEN 'number'::text THEN ((given)::numeric = ((offer ->> 'value'::text))::numeric) ELSE (rtrim((given #>> '{}'::text[])) = rtrim((offer ->> 'value'::text))) END;

CREATE FUNCTION rowhold.keep_number() RETURNS trigger
    LANGUAGE plpgsql
    AS $_$
DECLARE
  kept jsonb;
BEGIN
  EXECUTE format('SELECT to_jsonb(($1).%I)', TG_ARGV[1]) INTO kept USING OLD;
  RETURN jsonb_populate_record(NEW, jsonb_build_object(TG_ARGV[1], kept));
END
$_$;

CREATE FUNCTION rowhold.lock_series(counter bigint, scope text, period text) RETURNS void
    LANGUAGE sql
    RETURN pg_advisory_xact_lock(hashtextextended(((period || ' '::text) || scope), counter));

CREATE FUNCTION rowhold.make_owners_function(counter bigint, target regclass) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
DECLARE
  routine text := 'rowhold.number_as_owner_' || counter;
  owned record;
BEGIN
  SELECT relowner::regrole AS role, relnamespace::regnamespace AS home INTO owned FROM pg_class WHERE oid = target;
  EXECUTE format('CREATE FUNCTION %s() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER'
    ' SET search_path = pg_catalog, %s, pg_temp AS %L', routine, owned.home,
    'BEGIN PERFORM rowhold.number_new_row(TG_ARGV[0]::bigint, TG_RELID, NEW.ctid, TG_ARGV[1]); RETURN NULL; END');
  EXECUTE format('REVOKE ALL ON FUNCTION %s FROM PUBLIC', routine);
  EXECUTE format('ALTER FUNCTION %s OWNER TO %s', routine, owned.role);
  RETURN true;
EXCEPTION WHEN insufficient_privilege THEN
  RETURN false;
END
$$;

CREATE FUNCTION rowhold.next_number(c rowhold.counters, scopes text[], moment text, takes boolean, OUT number bigint, OUT value text, OUT scope_key text, OUT period_key text) RETURNS record
    LANGUAGE plpgsql
    AS $$
DECLARE
  day date;
  stored record := rowhold.stored_values(c);
  unstored text;
  taken boolean;
BEGIN
  scope_key := rowhold.scope_key(c, scopes);
  period_key := '';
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
    number := CASE WHEN takes THEN rowhold.draw_from_row(c, scope_key, period_key)
      ELSE rowhold.peek_at_row(c, scope_key, period_key) END;
  ELSIF c.method = 'COLUMN' THEN
    number := CASE WHEN takes THEN rowhold.draw_from_column(c, scopes) ELSE rowhold.peek_at_column(c, scopes) END;
  ELSIF c.method = 'MAX' THEN
    unstored := rowhold.unstored_draws(c.id);
    number := rowhold.draw_from_max(c, scopes, day, scope_key, period_key);
    IF NOT takes THEN
      unstored := set_config('rowhold.max_' || c.id, unstored, true);
    END IF;
  ELSIF c.method = 'SEQUENCE' THEN
    PERFORM rowhold.require_counter(c);
    number := nextval(format('%I.%I',
      coalesce(c.source_schema, 'rowhold'), coalesce(c.source_name, 'counter_' || c.id)));
  ELSE
    RAISE 'The counter % uses %, which only Rowhold can draw from.', c.name, c.method USING ERRCODE = '0A000',
      HINT = 'Use an INSERT of Rowhold''s portable dialect, or give the number.';
  END IF;
  IF number > c.max_value THEN
    RAISE 'The counter % has reached its MAXVALUE of %.', c.name, c.max_value USING ERRCODE = '2200H';
  END IF;
  value := CASE WHEN c.format IS NULL THEN number::text ELSE rowhold.counter_text(c, scopes, day, number) END;
  IF length(rtrim(value)) > stored.longest THEN
    RAISE 'The next value of the counter % is too long for the column %. Widen the column.', c.name, c.column_name
      USING ERRCODE = '22001';
  END IF;
  IF c.method <> 'MAX' AND stored.query IS NOT NULL THEN
    EXECUTE stored.query INTO taken USING scopes, period_key, value;
    IF taken THEN
      RAISE 'The counter % has come to %, which % holds already. Run RESYNC COUNTER.', c.name, value, c.table_name
        USING ERRCODE = '23505';
    END IF;
  END IF;
END
$$;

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

CREATE FUNCTION rowhold.note_draw(counter bigint, value text) RETURNS text
    LANGUAGE sql
    RETURN set_config(('rowhold.drawn_'::text || (counter)::text), (((EXTRACT(epoch FROM clock_timestamp()))::text || ' '::text) || value), (current_setting('rowhold.unpooled'::text, true) IS DISTINCT FROM 'on'::text));

CREATE FUNCTION rowhold.unstored_draws(counter bigint) RETURNS jsonb
    LANGUAGE sql STABLE
    RETURN (COALESCE(NULLIF(current_setting(('rowhold.max_'::text || (counter)::text), true), ''::text), '{}'::text))::jsonb;

CREATE FUNCTION rowhold.note_unstored_draw(counter bigint, series text, number numeric) RETURNS text
    LANGUAGE sql
    RETURN set_config(('rowhold.max_'::text || (counter)::text), ((rowhold.unstored_draws(counter) || jsonb_build_object(series, number)))::text, true);

CREATE FUNCTION rowhold.number_as_owner_7719920470423609463() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'public', 'pg_temp'
    AS $$BEGIN PERFORM rowhold.number_new_row(TG_ARGV[0]::bigint, TG_RELID, NEW.ctid, TG_ARGV[1]); RETURN NULL; END$$;

CREATE FUNCTION rowhold.number_at_commit() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
  PERFORM rowhold.number_new_row(TG_ARGV[0]::bigint, TG_RELID, NEW.ctid, TG_ARGV[1]);
  RETURN NULL;
END
$$;

CREATE FUNCTION rowhold.number_at_insert() RETURNS trigger
    LANGUAGE plpgsql
    AS $_$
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
$_$;

CREATE FUNCTION rowhold.number_new_row(counter bigint, written regclass, inserted tid, type_name text) RETURNS void
    LANGUAGE plpgsql
    AS $_$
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
$_$;

CREATE FUNCTION rowhold.parent_test(c rowhold.counters) RETURNS text
    LANGUAGE plpgsql STABLE
    AS $$
DECLARE
  parent regclass := format('%I.%I', c.source_schema, c.source_name);
  test text;
BEGIN
  IF c.scopes = '' THEN
    RETURN 'true';
  END IF;
  SELECT string_agg(rowhold.scope_test(parent, attname, place), ' AND ')
  INTO STRICT test
  FROM pg_constraint, unnest(conkey) WITH ORDINALITY AS part (position, place), pg_attribute
  WHERE conrelid = parent AND contype = 'p' AND attrelid = parent AND attnum = part.position
  HAVING count(*) = cardinality(string_to_array(c.scopes, ','));
  RETURN test;
END
$$;

CREATE FUNCTION rowhold.peek_at_column(c rowhold.counters, scopes text[]) RETURNS bigint
    LANGUAGE plpgsql
    AS $_$
DECLARE
  parent regclass := format('%I.%I', c.source_schema, c.source_name);
  hash integer := hashtext(parent::oid::text || scopes::text);
  earlier tid := rowhold.recall_place(hash);
  reads_all boolean := has_table_privilege(parent, 'SELECT');
  query text := format('SELECT CASE WHEN %1$I >= $2 THEN %1$I + $3 ELSE $2 END, %2$s FROM %3$s WHERE %4$s',
    c.source_column, CASE WHEN reads_all THEN 'ctid' ELSE 'NULL::tid' END, parent, rowhold.parent_test(c));
  place tid;
  number bigint;
BEGIN
  PERFORM rowhold.require_counter(c);
  IF earlier IS NOT NULL AND reads_all THEN
    EXECUTE query || ' AND ctid = $4 FOR NO KEY UPDATE'
    INTO number, place USING scopes, c.start_with, c.increment_by, earlier;
  END IF;
  IF number IS NULL THEN
    EXECUTE query || ' FOR NO KEY UPDATE' INTO number, place USING scopes, c.start_with, c.increment_by;
  END IF;
  IF number IS NULL THEN
    RAISE 'The counter % needs one row of % to keep its value in, and found 0.', c.name, parent USING ERRCODE = '23503';
  ELSIF place IS NOT NULL THEN
    query := rowhold.remember_place(hash, earlier, place);
  END IF;
  RETURN number;
END
$_$;

CREATE FUNCTION rowhold.peek_at_row(c rowhold.counters, scope_key text, period_key text) RETURNS bigint
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    AS $$
DECLARE
  hash integer := hashtext(c.id::text || ' ' || period_key || ' ' || scope_key);
  earlier tid := rowhold.recall_place(hash);
  place tid;
  number bigint;
BEGIN
  IF earlier IS NOT NULL THEN
    SELECT last_value INTO number FROM rowhold.counter_values
    WHERE ctid = earlier AND (counter_id, scope, period) IS NOT DISTINCT FROM (c.id, scope_key, period_key)
    FOR NO KEY UPDATE;
    IF FOUND THEN
      RETURN number + c.increment_by;
    END IF;
  END IF;
  SELECT last_value, ctid INTO number, place FROM rowhold.counter_values
  WHERE counter_id = c.id AND scope = scope_key AND period = period_key FOR NO KEY UPDATE;
  IF NOT FOUND THEN
    PERFORM rowhold.require_counter(c);
    INSERT INTO rowhold.counter_values AS known VALUES (c.id, scope_key, period_key, c.start_with - c.increment_by)
    ON CONFLICT (counter_id, scope, period) DO UPDATE SET last_value = known.last_value
    RETURNING last_value, ctid INTO number, place;
  END IF;
  scope_key := rowhold.remember_place(hash, earlier, place);
  RETURN number + c.increment_by;
END
$$;

CREATE FUNCTION rowhold.places(hash integer) RETURNS text
    LANGUAGE sql STABLE
    RETURN COALESCE(current_setting(('rowhold.places_'::text || ((hash & 127))::text), true), ''::text);

CREATE FUNCTION rowhold.raise_counter(counter bigint, scope_key text, period_key text, number bigint) RETURNS boolean
    LANGUAGE plpgsql
    AS $_$
DECLARE
  c rowhold.counters;
BEGIN
  SELECT * INTO STRICT c FROM rowhold.counters WHERE id = counter;
  IF c.method IN ('ROW', 'AUTONOMOUS') THEN
    INSERT INTO rowhold.counter_values AS known
    VALUES (counter, rowhold.scope_key(c, rowhold.scope_values(scope_key)), period_key, number)
    ON CONFLICT (counter_id, scope, period) DO UPDATE SET last_value = greatest(known.last_value, number);
  ELSIF c.method = 'COLUMN' THEN
    EXECUTE format('UPDATE %I.%I SET %3$I = greatest(%3$I, $2) WHERE %4$s',
      c.source_schema, c.source_name, c.source_column, rowhold.parent_test(c))
    USING rowhold.scope_values(scope_key), number;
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

CREATE FUNCTION rowhold.refuse_gap() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
  RAISE 'SET CONSTRAINTS has made a counter number the new rows of %, so deleting one would leave a gap.', TG_TABLE_NAME
    USING ERRCODE = '55000', HINT = 'Delete the row before that, or name the constraints instead of ALL.';
END
$$;

CREATE FUNCTION rowhold.refuse_old_definition(counter bigint) RETURNS void
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
BEGIN
  PERFORM FROM rowhold.counters WHERE id = counter FOR KEY SHARE;
END
$$;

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
    WHERE starts_with(ltrim(tgname, '~'), 'rowhold_' || counter || '_') AND tgparentid = 0
  LOOP
    EXECUTE command;
  END LOOP;
  IF to_regproc('rowhold.number_as_owner_' || counter) IS NOT NULL THEN
    EXECUTE 'DROP FUNCTION rowhold.number_as_owner_' || counter;
  END IF;
END
$$;

CREATE FUNCTION rowhold.require_all_rows(c rowhold.counters) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
  IF current_setting('transaction_isolation') NOT IN ('read committed', 'read uncommitted') THEN
    RAISE 'The counter % must see the latest rows, and at this isolation level it can''t.', c.name
      USING ERRCODE = '0A000', HINT = 'Use READ COMMITTED.';
  ELSIF row_security_active(rowhold.counter_table(c)) THEN
    RAISE 'The counter % must see every row of %, and a row policy may hide some.', c.name, c.table_name
      USING ERRCODE = '42501', HINT = 'Use a role that bypasses the policy.';
  END IF;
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

CREATE FUNCTION rowhold.row_fields(c rowhold.counters) RETURNS text
    LANGUAGE plpgsql IMMUTABLE
    AS $$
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

CREATE FUNCTION rowhold.row_scopes(c rowhold.counters, fields jsonb) RETURNS text[]
    LANGUAGE plpgsql
    AS $$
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

CREATE FUNCTION rowhold.scope_key(c rowhold.counters, scopes text[]) RETURNS text
    LANGUAGE plpgsql STABLE
    AS $$
DECLARE
  result text := '';
  value text;
BEGIN
  FOR i IN 1 .. cardinality(scopes) LOOP
    IF scopes[i] IS NULL THEN
      RAISE 'The scope % of the counter % is NULL. Give it a value.', split_part(c.scopes, ',', i), c.name
        USING ERRCODE = '23502';
    END IF;
    value := upper(rtrim(scopes[i]));
    IF value <> scopes[i] AND NOT rowhold.ignores_case(rowhold.counter_table(c), split_part(c.scopes, ',', i)) THEN
      value := scopes[i];
    END IF;
    result := result || CASE WHEN i > 1 THEN ',' ELSE '' END || replace(replace(value, E'\\', E'\\\\'), ',', E'\\,');
  END LOOP;
  RETURN result;
END
$$;

CREATE FUNCTION rowhold.scope_test(target oid, column_name text, place bigint) RETURNS text
    LANGUAGE plpgsql STABLE
    AS $_$
BEGIN
  RETURN (SELECT format(CASE WHEN rowhold.ignores_case(target, column_name)
      THEN 'upper(rtrim(%I)) = upper(rtrim($1[%s]))' ELSE '%I = CAST($1[%s] AS %s)' END,
      attname, place, format_type(atttypid, -1))
    FROM pg_attribute WHERE attrelid = target AND attname = CAST(column_name AS name));
END
$_$;

CREATE FUNCTION rowhold.scope_values(scope_key text) RETURNS text[]
    LANGUAGE sql IMMUTABLE
    RETURN ARRAY(SELECT translate(part.part, (chr(1) || chr(2)), '\,'::text) AS translate FROM string_to_table(replace(replace(scope_values.scope_key, '\\'::text, chr(1)), '\,'::text, chr(2)), ','::text) part(part));

CREATE FUNCTION rowhold.series_test(c rowhold.counters, target regclass) RETURNS text
    LANGUAGE plpgsql STABLE
    AS $_$
DECLARE
  names text[] := string_to_array(c.scopes, ',');
  test text := 'true';
BEGIN
  FOR i IN 1 .. cardinality(names) LOOP
    test := concat_ws(' AND ', test, rowhold.scope_test(target, names[i], i));
  END LOOP;
  IF c.format IS NULL AND c.reset_period IS NOT NULL THEN
    test := test || format(' AND starts_with(to_char(rowhold.counter_day(%I, %L), ''YYYY-MM-DD''), $2)',
      c.date_column, c.time_zone);
  END IF;
  RETURN test;
END
$_$;

CREATE FUNCTION rowhold.start_counter(counter bigint, query text) RETURNS void
    LANGUAGE plpgsql
    SET "DateStyle" TO 'ISO'
    AS $_$
BEGIN
  PERFORM rowhold.await_writers(counter);
  EXECUTE 'SELECT count(rowhold.raise_counter($1, scope, period, last_value)) FROM (' || query || ') highest'
  USING counter;
  PERFORM rowhold.index_numbers(c) FROM rowhold.counters c WHERE id = counter;
END
$_$;

CREATE FUNCTION rowhold.stored_values(c rowhold.counters, OUT longest integer, OUT query text) RETURNS record
    LANGUAGE plpgsql STABLE
    AS $_$
DECLARE
  target regclass := rowhold.counter_table(c);
  type_name text;
BEGIN
  SELECT format_type(coalesce(nullif(typbasetype, 0), atttypid), -1),
    CASE WHEN typcategory = 'S' THEN nullif(greatest(atttypmod, typtypmod), -1) - 4 END
  INTO type_name, longest FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid
  WHERE attrelid = target AND attname = CAST(c.column_name AS name);
  IF NOT FOUND OR NOT has_schema_privilege(c.table_schema, 'USAGE') THEN
    RETURN;
  END IF;
  IF NOT has_table_privilege(target, 'SELECT') THEN
    IF EXISTS (SELECT FROM pg_attribute WHERE attrelid = target AND NOT has_column_privilege(target, attnum, 'SELECT')
        AND attname = ANY (string_to_array(c.scopes, ',') || c.column_name || c.date_column)) THEN
      RETURN;
    END IF;
  END IF;
  query := format('SELECT true FROM %s WHERE %I = CAST($3 AS %s) AND %s',
    target, c.column_name, type_name, rowhold.series_test(c, target));
END
$_$;

CREATE FUNCTION rowhold.take_offer(counter bigint, stored anyelement) RETURNS boolean
    LANGUAGE plpgsql
    AS $_$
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
$_$;

CREATE FUNCTION rowhold.zero_is_dummy(c rowhold.counters) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    RETURN (((c).method <> 'PROCEDURE'::text) AND (((c).start_with > 0) OR ("left"(COALESCE((c).format, '{N'::text), 2) <> '{N'::text)));

CREATE FUNCTION rowhold.unnumbered(c rowhold.counters, value text, is_number boolean) RETURNS text
    LANGUAGE sql IMMUTABLE
    RETURN ((((('('::text || value) || ' IS NULL'::text) || CASE WHEN (is_number AND ((c).assign_on = 'ON_COMMIT'::text)) THEN ((' OR '::text || value) || ' < 0'::text) ELSE ''::text END) || CASE WHEN (is_number AND rowhold.zero_is_dummy(c)) THEN ((' OR '::text || value) || ' = 0'::text) ELSE ''::text END) || ')'::text);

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

CREATE SEQUENCE rowhold.counter_7462559751137119729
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

INSERT INTO rowhold.counter_values VALUES (5349931673176170166, '', '2030', 1);
INSERT INTO rowhold.counter_values VALUES (5349931673176170166, '', '2031', 2);
INSERT INTO rowhold.counter_values VALUES (7719920470423609463, '', '', 100);
INSERT INTO rowhold.counter_values VALUES (149458178295829082, '', '', 1);

INSERT INTO rowhold.counters VALUES (5349931673176170166, 'public', 'invoices', 'public', 'invoice', 'code', '', 'ROW', NULL, NULL, NULL, NULL, 1, 1, 1, 9223372036854775807, 'INV-{YYYY}-{N:4}', 'YEARLY', 'issued', 'UTC', 'ON_INSERT');
INSERT INTO rowhold.counters VALUES (7719920470423609463, 'public', 'receipts', 'public', 'receipt', 'num', '', 'ROW', NULL, NULL, NULL, NULL, 1, 100, 10, 9223372036854775807, NULL, NULL, NULL, 'UTC', 'ON_COMMIT');
INSERT INTO rowhold.counters VALUES (2125958449972909181, 'public', 'purchases', 'public', 'purchase', 'num', 'customer', 'COLUMN', 'public', 'customer', 'last_order', NULL, 1, 1, 1, 9223372036854775807, NULL, NULL, NULL, 'UTC', NULL);
INSERT INTO rowhold.counters VALUES (7115262698853048588, 'public', 'by_max', 'public', 'ticket', 'highest', '', 'MAX', NULL, NULL, NULL, NULL, 1, 1, 1, 9223372036854775807, NULL, NULL, NULL, 'UTC', NULL);
INSERT INTO rowhold.counters VALUES (7462559751137119729, 'public', 'by_sequence', 'public', 'ticket', 'sequenced', '', 'SEQUENCE', NULL, NULL, NULL, NULL, 1, 1, 1, 9223372036854775807, NULL, NULL, NULL, 'UTC', NULL);
INSERT INTO rowhold.counters VALUES (149458178295829082, 'public', 'by_itself', 'public', 'ticket', 'autonomous', '', 'AUTONOMOUS', NULL, NULL, NULL, NULL, 1, 1, 1, 9223372036854775807, NULL, NULL, NULL, 'UTC', NULL);
INSERT INTO rowhold.counters VALUES (290081720730125613, 'public', 'by_rule', 'public', 'ticket', 'ruled', '', 'PROCEDURE', 'public', 'next_even', NULL, NULL, 1, 1, 1, 9223372036854775807, NULL, NULL, NULL, 'UTC', NULL);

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

SELECT pg_catalog.setval('rowhold.counter_7462559751137119729', 1, true);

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

CREATE INDEX rowhold_numbers_149458178295829082 ON public.ticket USING btree (autonomous);

CREATE INDEX rowhold_numbers_290081720730125613 ON public.ticket USING btree (ruled);

CREATE INDEX rowhold_numbers_7462559751137119729 ON public.ticket USING btree (sequenced);

CREATE INDEX rowhold_numbers_7719920470423609463 ON public.receipt USING btree (num);

CREATE TRIGGER rowhold_5349931673176170166_stored AFTER INSERT ON public.invoice FOR EACH ROW WHEN (
        CASE
            WHEN (length(current_setting('rowhold.offer_5349931673176170166'::text, true)) > 0) THEN rowhold.take_offer('5349931673176170166'::bigint, new.*)
            ELSE NULL::boolean
        END) EXECUTE FUNCTION rowhold.do_nothing();

CREATE TRIGGER rowhold_5349931673176170166_upsert BEFORE UPDATE OF code ON public.invoice FOR EACH ROW WHEN ((length(current_setting('rowhold.offer_5349931673176170166'::text, true)) > 0)) EXECUTE FUNCTION rowhold.decline_offer('5349931673176170166', 'code');

CREATE CONSTRAINT TRIGGER rowhold_7719920470423609463_definer AFTER INSERT ON public.receipt DEFERRABLE INITIALLY DEFERRED FOR EACH ROW WHEN ((((new.num IS NULL) OR (new.num < 0) OR (new.num = 0)) AND (CURRENT_USER <> COALESCE(NULLIF(current_setting('role'::text), 'none'::text), (SESSION_USER)::text)))) EXECUTE FUNCTION rowhold.number_as_owner_7719920470423609463('7719920470423609463', 'numeric');

CREATE TRIGGER rowhold_7719920470423609463_gap AFTER DELETE ON public.receipt FOR EACH ROW WHEN (((current_setting('rowhold.numbered_7719920470423609463'::text, true) = 'on'::text) AND (age(old.xmin) <= 0) AND (NOT ((old.num IS NULL) OR (old.num < 0) OR (old.num = 0))))) EXECUTE FUNCTION rowhold.refuse_gap();

CREATE TRIGGER rowhold_7719920470423609463_keep BEFORE UPDATE OF num ON public.receipt FOR EACH ROW WHEN (((new.num IS NULL) OR (new.num < 0) OR (new.num = 0))) EXECUTE FUNCTION rowhold.keep_number('7719920470423609463', 'num');

CREATE CONSTRAINT TRIGGER rowhold_7719920470423609463_number AFTER INSERT ON public.receipt DEFERRABLE INITIALLY DEFERRED FOR EACH ROW WHEN ((((new.num IS NULL) OR (new.num < 0) OR (new.num = 0)) AND (NOT (CURRENT_USER <> COALESCE(NULLIF(current_setting('role'::text), 'none'::text), (SESSION_USER)::text))))) EXECUTE FUNCTION rowhold.number_at_commit('7719920470423609463', 'numeric');

CREATE TRIGGER rowhold_7719920470423609463_placeholder BEFORE INSERT ON public.receipt FOR EACH ROW WHEN ((new.num = 0)) EXECUTE FUNCTION rowhold.give_placeholder('7719920470423609463', 'num');

CREATE TRIGGER rowhold_queue AFTER INSERT ON public.job FOR EACH STATEMENT EXECUTE FUNCTION rowhold.announce_rows();

CREATE TRIGGER "~rowhold_5349931673176170166_number" BEFORE INSERT ON public.invoice FOR EACH ROW WHEN (((new.code IS NULL) OR (length(current_setting('rowhold.offer_5349931673176170166'::text, true)) > 0))) EXECUTE FUNCTION rowhold.number_at_insert('5349931673176170166', 'jsonb_build_object(''issued'', latest.issued, ''code'', latest.code)');

ALTER TABLE ONLY public.purchase
    ADD CONSTRAINT purchase_customer_fkey FOREIGN KEY (customer) REFERENCES public.customer(id);

GRANT USAGE ON SCHEMA rowhold TO PUBLIC;

GRANT SELECT ON TABLE rowhold.counters TO PUBLIC;

REVOKE ALL ON FUNCTION rowhold.number_as_owner_7719920470423609463() FROM PUBLIC;

GRANT SELECT ON TABLE rowhold.environment TO PUBLIC;

GRANT USAGE ON SEQUENCE rowhold.placeholders TO PUBLIC;

GRANT SELECT ON TABLE rowhold.procedures TO PUBLIC;

